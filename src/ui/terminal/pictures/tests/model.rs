//! A terminal that decodes what it is sent. Where real ones differ, it is as unhelpful as any of them.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::ZlibDecoder;
use ratatui::layout::Size;

use crate::ui::pixels::{CLEAR, Image, Patch, faded};

type Keys = BTreeMap<char, String>;

pub(super) struct ModelTerminal {
    character: Size,
    /// In pixels.
    cursor: (i32, i32),
    /// What sixels have painted.
    painted: Image,
    /// As kitty 0.26 keeps them.
    pub images: BTreeMap<i32, Image>,
    /// The bytes of each image that Konsole would keep.
    pub never_freed: BTreeMap<i32, usize>,
    /// By the ids of image and placement: a z, a place, and the pixels to stretch over it.
    pub placements: BTreeMap<(i32, i32), (i32, Patch, Image)>,
    loading: Option<(Keys, String)>,
    /// How many images, placements, deletions and sixel pictures have come, by the letter of each: t, p, d and q.
    pub counts: BTreeMap<char, usize>,
}

impl ModelTerminal {
    pub(super) fn new(screen: Patch, character: Size) -> Self {
        Self {
            character,
            cursor: (0, 0),
            painted: Image::new(screen.width, screen.height),
            images: BTreeMap::new(),
            never_freed: BTreeMap::new(),
            placements: BTreeMap::new(),
            loading: None,
            counts: BTreeMap::new(),
        }
    }

    /// Any character, a space too, wipes out the sixels under it.
    pub(super) fn write_text(&mut self, cell: Patch) {
        for y in cell.rows() {
            self.painted.row_mut(y, cell.columns()).fill(CLEAR);
        }
    }

    pub(super) fn receive(&mut self, bytes: &[u8]) {
        self.counts.clear();
        // Text has been written since.
        self.cursor = (-1000, -1000);
        for sequence in str::from_utf8(bytes).unwrap().split('\x1b').skip(1) {
            if let Some(command) = sequence.strip_prefix("_G") {
                self.kitty(command);
            } else if let Some(picture) = sequence.strip_prefix("P0;1q") {
                self.sixel(picture);
            } else if let Some(row) = sequence.strip_prefix('[').and_then(|rest| rest.strip_suffix('d')) {
                self.cursor.1 = (numbers(row)[0] - 1) * i32::from(self.character.height);
            } else if let Some(place) = sequence.strip_prefix('[') {
                let [row, column] = numbers(place.strip_suffix('H').unwrap())[..] else { panic!("{place}") };
                self.cursor =
                    ((column - 1) * i32::from(self.character.width), (row - 1) * i32::from(self.character.height));
            } else {
                assert_eq!(sequence, "\\");
            }
        }
    }

    /// All pictures, over nothing.
    pub(super) fn pictures(&self) -> Image {
        let mut screen = self.painted.clone();
        let mut placements: Vec<_> = self.placements.values().collect();
        placements.sort_by_key(|(z, ..)| z);
        for level in placements.chunk_by(|one, other| one.0 == other.0) {
            for (nth, (z, place, image)) in level.iter().enumerate() {
                assert!(*z >= 0 && level[..nth].iter().all(|(_, other, _)| !other.overlaps(*place)), "z={z}");
                screen.draw(image, *place);
            }
        }
        screen
    }

    fn kitty(&mut self, command: &str) {
        let (keys, data) = command.split_once(';').unwrap();
        let keys: Keys = keys.split(',').map(|pair| (pair.chars().next().unwrap(), pair[2..].to_owned())).collect();
        assert!(data.len() <= 4096);
        let is_last = number(&keys, 'm') == 0;
        let (keys, mut all_data) = self.loading.take().unwrap_or((keys, String::new()));
        all_data.push_str(data);
        if !is_last {
            self.loading = Some((keys, all_data));
            return;
        }
        let action = keys[&'a'].parse().unwrap();
        *self.counts.entry(action).or_default() += 1;
        assert!(action == 'd' || number(&keys, 'q') == 2, "an answer would be taken for keys");
        match action {
            't' => self.load(&keys, &all_data),
            'p' => self.place(&keys),
            'd' => self.delete(&keys),
            _ => panic!("{command}"),
        }
    }

    fn load(&mut self, keys: &Keys, data: &str) {
        let data = BASE64_STANDARD.decode(data).unwrap();
        let mut bytes = Vec::new();
        let (width, height) = if number(keys, 'f') == 100 {
            let mut decoder = png::Decoder::new(Cursor::new(data));
            decoder.set_transformations(png::Transformations::EXPAND);
            let mut reader = decoder.read_info().unwrap();
            bytes.resize(reader.output_buffer_size().unwrap(), 0);
            let frame = reader.next_frame(&mut bytes).unwrap();
            (frame.width as i32, frame.height as i32)
        } else {
            ZlibDecoder::new(&data[..]).read_to_end(&mut bytes).unwrap();
            (number(keys, 's'), number(keys, 'v'))
        };
        let multiplied = |dot: &[u8]| {
            let opacity = dot.get(3).copied().unwrap_or(255);
            let [red, green, blue, _] = faded([dot[0], dot[1], dot[2], 0], f32::from(opacity) / 255.0);
            [red, green, blue, opacity]
        };
        let channels = if number(keys, 'f') == 24 { 3 } else { 4 };
        let image = Image { width, height, pixels: bytes.chunks(channels).map(multiplied).collect() };
        assert_eq!(image.pixels.len() as i32, image.width * image.height);
        assert!(image.width.max(image.height) <= 10_000);
        self.never_freed.insert(number(keys, 'i'), 4 * image.pixels.len());
        assert!(self.images.insert(number(keys, 'i'), image).is_none(), "kitty would count the old one for ever");
    }

    fn place(&mut self, keys: &Keys) {
        let key = |letter| number(keys, letter);
        let image = self.images.get(&key('i')).expect("an image that the terminal has");
        let source = if key('w') > 0 {
            Patch { x: key('x'), y: key('y'), width: key('w'), height: key('h') }
        } else {
            image.whole()
        };
        assert_eq!(source.within(image.whole()), source);
        let part = Image::from_fn(source.width, source.height, |x, y| image.get(source.x + x, source.y + y));
        let width = i32::from(self.character.width);
        let height = i32::from(self.character.height);
        assert!(key('X') < width && key('Y') < height && key('C') == 1 && key('p') > 0);
        let mut place = part.whole().moved(self.cursor.0 + key('X'), self.cursor.1 + key('Y'));
        if key('c') > 0 {
            assert_eq!((key('X'), key('Y')), (0, 0), "kitty would stretch it less than Konsole does");
            place.width = key('c') * width;
            place.height = key('r') * height;
        }
        self.placements.insert((key('i'), key('p')), (key('z'), place, part));
    }

    fn delete(&mut self, keys: &Keys) {
        let is_meant = |image, id| image == number(keys, 'i') && [0, id].contains(&number(keys, 'p'));
        self.placements.retain(|&(image, id), _| !is_meant(image, id));
        match &keys[&'d'][..] {
            "i" => {}
            "I" => self.images.retain(|&id, _| self.placements.keys().any(|&(image, _)| image == id)),
            other => panic!("{other}"),
        }
    }

    /// A picture replaces all that was in its cells.
    fn sixel(&mut self, mut rest: &str) {
        *self.counts.entry('q').or_default() += 1;
        let mut picture = Image::default();
        let mut palette = BTreeMap::new();
        let mut ink = CLEAR;
        let mut repeat = 1;
        let mut x = 0;
        let mut top = 0;
        while let Some(letter) = rest.bytes().next() {
            let length = rest[1..].bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b';').count();
            match (letter, &numbers(&rest[1..=length])[..]) {
                (b'"', &[1, 1, width @ ..=1000, height @ ..=1000]) => picture = Image::new(width, height),
                (b'#', &[nth @ ..256, 2, red, green, blue]) => {
                    palette.insert(nth, [red, green, blue, 100].map(|percent| ((percent * 255 + 50) / 100) as u8));
                }
                (b'#', &[nth]) => ink = palette[&nth],
                (b'!', &[count]) => repeat = count,
                (b'$', []) => x = 0,
                (b'-', []) => {
                    x = 0;
                    top += 6;
                }
                (b'?'..=b'~', []) => {
                    for row in (0..6).filter(|row| (letter - b'?') >> row & 1 == 1) {
                        assert!(x + repeat <= picture.width);
                        picture.row_mut(top + row, x..x + repeat).fill(ink);
                    }
                    x += repeat;
                    repeat = 1;
                }
                _ => panic!("{rest}"),
            }
            rest = &rest[1 + length..];
        }
        let place = picture.whole().moved(self.cursor.0, self.cursor.1);
        assert!(place.rows().end < self.painted.height, "the screen would scroll");
        self.write_text(place);
        self.painted.draw(&picture, place);
    }
}

fn numbers(text: &str) -> Vec<i32> {
    text.split_terminator(';').map(|number| number.parse().unwrap()).collect()
}

fn number(keys: &Keys, letter: char) -> i32 {
    keys.get(&letter).map_or(0, |value| value.parse().unwrap())
}
