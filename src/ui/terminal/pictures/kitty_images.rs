//! The images that a terminal holds for kitty's protocol: each is sent once, and freed when too many lie unused.
//!
//! Terminals free them differently. Told to free one, kitty 0.26 frees every image that is not placed, so here they all
//! go together. Konsole frees none until its id is used again, so ids are kept few, and a large image is overwritten.

use std::io::{self, Write};

use flate2::write::ZlibEncoder;
use kitty_graphics_protocol::{Action, Command, CommandBuilder, Compression, DeleteTarget, ImageFormat};
use rustc_hash::FxHashMap;

use super::palette::PalettedImage;
use crate::ui::pixels::{CLEAR, Image, Patch, Pixel, Placement, Stamp, flatten};

/// kitty and Ghostty start to drop images at 320 MB, and do not say which.
pub(super) const MOST_UNUSED_BYTES: usize = 48 << 20;
pub(super) const MOST_UNUSED_IMAGES: usize = 2000;
/// An image of more bytes than this is large.
pub(super) const SMALL_IMAGE: usize = 64 << 10;

pub(super) type ImageId = u32;

#[derive(Default)]
pub(super) struct ImageStore {
    /// By the stamp's digest, the size that it was stretched to, and the part of that which was sent.
    ids: FxHashMap<(u64, Patch, Patch), ImageId>,
    held: FxHashMap<ImageId, HeldImage>,
    image_ids: IdPool,
}

struct HeldImage {
    bytes: usize,
    placement_ids: IdPool,
}

impl HeldImage {
    fn is_placed(&self) -> bool {
        self.placement_ids.is_in_use()
    }
}

impl ImageStore {
    /// Of a part of a stamp that is stretched to a size. It is sent, unless the terminal has it.
    pub(super) fn id_of(&mut self, out: &mut Vec<u8>, stamp: &Stamp, size: Patch, part: Patch) -> io::Result<ImageId> {
        let key = (stamp.digest(), size, part);
        if let Some(&id) = self.ids.get(&key) {
            return Ok(id);
        }
        let id = self.image_ids.take();
        if part == size && size == stamp.whole() {
            transmit(out, id, stamp)?;
        } else {
            transmit(out, id, &flatten(&[Placement { stamp: stamp.clone(), place: size, clip: size }], part, CLEAR))?;
        }
        let bytes = (part.width * part.height) as usize * size_of::<Pixel>();
        self.ids.insert(key, id);
        self.held.insert(id, HeldImage { bytes, placement_ids: IdPool::default() });
        Ok(id)
    }

    pub(super) fn take_placement_id(&mut self, image: ImageId) -> u32 {
        self.held.get_mut(&image).map_or(0, |image| image.placement_ids.take())
    }

    pub(super) fn return_placement_ids(&mut self, image: ImageId, ids: &[u32]) {
        if let Some(image) = self.held.get_mut(&image) {
            image.placement_ids.returned.extend(ids);
        }
    }

    pub(super) fn is_placed(&self, image: ImageId) -> bool {
        self.held.get(&image).is_some_and(HeldImage::is_placed)
    }

    /// Frees the images that are not placed, once they are too many or too large.
    pub(super) fn free_if_full(&mut self, out: &mut Vec<u8>) -> io::Result<()> {
        let unused = || self.held.values().filter(|image| !image.is_placed());
        let bytes: usize = unused().map(|image| image.bytes).sum();
        if bytes <= MOST_UNUSED_BYTES && unused().count() <= MOST_UNUSED_IMAGES {
            return Ok(());
        }
        for (id, image) in self.held.extract_if(|_, image| !image.is_placed()) {
            free(out, id, &image)?;
            self.image_ids.returned.push(id);
        }
        self.ids.retain(|_, id| self.held.contains_key(id));
        Ok(())
    }

    /// Deletes every placement too.
    pub(super) fn free_all(self, out: &mut Vec<u8>) -> io::Result<()> {
        for (&id, image) in &self.held {
            free(out, id, image)?;
        }
        Ok(())
    }
}

/// Gives out numbers from 1 on, and first those that were returned.
#[derive(Default)]
struct IdPool {
    highest: u32,
    returned: Vec<u32>,
}

impl IdPool {
    fn take(&mut self) -> u32 {
        if let Some(id) = self.returned.pop() {
            return id;
        }
        self.highest += 1;
        self.highest
    }

    fn is_in_use(&self) -> bool {
        self.returned.len() < self.highest as usize
    }
}

/// For a command that has no data.
pub(super) fn write_command(out: &mut Vec<u8>, command: CommandBuilder) -> io::Result<()> {
    out.extend(command.build().serialize_bytes(&[]).map_err(io::Error::other)?);
    Ok(())
}

fn free(out: &mut Vec<u8>, id: ImageId, image: &HeldImage) -> io::Result<()> {
    let target = DeleteTarget::ById { free_data: true };
    let delete = Command::builder().action(Action::Delete).delete_target(target).image_id(id);
    // Deleted first, since kitty 0.26 goes on counting an image that is overwritten against its limit.
    if image.bytes > SMALL_IMAGE {
        write_command(out, delete.clone())?;
        transmit(out, id, &Image::new(1, 1))?;
    }
    write_command(out, delete)
}

fn transmit(out: &mut Vec<u8>, id: ImageId, image: &Image) -> io::Result<()> {
    let command = Command::builder().action(Action::Transmit).image_id(id).quiet(2);
    let raw = command.clone().compression(Compression::Zlib).dimensions(image.width as u32, image.height as u32);
    let (command, data) = if image.is_opaque() {
        let pixels: Vec<_> = image.pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
        (raw.format(ImageFormat::Rgb), compressed(pixels.as_flattened())?)
    } else if let Some(png) = png_with_palette(image)? {
        (command.format(ImageFormat::Png), png)
    } else {
        let pixels: Vec<_> = image.pixels.iter().copied().map(unmultiplied).collect();
        (raw.format(ImageFormat::Rgba), compressed(pixels.as_flattened())?)
    };
    for chunk in command.build().serialize_chunked(&data).map_err(io::Error::other)? {
        out.extend(chunk.as_bytes());
    }
    Ok(())
}

/// With little effort, since it may be a view that is new in every frame.
fn compressed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::new(2));
    encoder.write_all(bytes)?;
    encoder.finish()
}

/// It halves the bytes of sprites, words and effects. None if the image needs more colours than a palette holds.
fn png_with_palette(image: &Image) -> io::Result<Option<Vec<u8>>> {
    /// Too little to be seen.
    const TOLERANCE: usize = 24;
    const MOST_COLOURS: usize = 256;

    let PalettedImage { colours, numbers } = PalettedImage::of(image, image.whole(), TOLERANCE, MOST_COLOURS + 1);
    if colours.len() > MOST_COLOURS {
        return Ok(None);
    }
    let colours: Vec<_> = colours.into_iter().map(unmultiplied).collect();
    let numbers: Vec<_> = numbers.into_iter().map(|number| number as u8).collect();
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, image.width as u32, image.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_palette(colours.iter().flat_map(|colour| &colour[..3]).copied().collect::<Vec<_>>());
    encoder.set_trns(colours.iter().map(|colour| colour[3]).collect::<Vec<_>>());
    encoder.write_header()?.write_image_data(&numbers)?;
    Ok(Some(png))
}

/// The protocol's colours are not multiplied by their opacity.
fn unmultiplied(pixel: Pixel) -> [u8; 4] {
    let [red, green, blue, opacity] = pixel;
    if opacity == 0 || opacity == u8::MAX {
        return pixel;
    }
    let scale = 255.0 / f32::from(opacity);
    let full = |channel: u8| (f32::from(channel) * scale + 0.5) as u8;
    [full(red), full(green), full(blue), opacity]
}
