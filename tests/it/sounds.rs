//! Sounds in mods, as `check` sees them.

use crate::support::Sandbox;

fn write_wav(home: &Sandbox, name: &str) {
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut wav = hound::WavWriter::create(home.write(name, ""), spec).unwrap();
    wav.write_sample(1000_i16).unwrap();
    wav.finalize().unwrap();
}

#[test]
fn a_wav_is_found_from_the_script_or_the_top_of_its_mod_however_it_is_spelt() {
    let home = Sandbox::new();
    write_wav(&home, "noisy/sounds/Bang.WAV");
    home.write("noisy/unused.wav", "never read");
    home.write("noisy/a.lua", r#"potager.sound { id = "line3", file = ".\\Sounds\\bang.wav" }"#);
    home.write(
        "noisy/deep/b.lua",
        "potager.sound { id = 'b', file = 'sounds/bang.wav' } potager.change('F', { sound = 'b' })",
    );
    for named in ["noisy", "noisy/a.lua"] {
        let (status, said) = home.run(&["check", named]);
        assert!(status == 0 && !said.contains("warning:"), "{said}");
    }
}

#[test]
fn ogg_flac_and_mp3_files_are_sounds_too() {
    let home = Sandbox::new();
    let mut script = String::new();
    for (id, name) in [("a", "tone.ogg"), ("b", "piped.flac"), ("c", "tone.mp3")] {
        let fixture = format!("{}/tests/fixtures/sounds/{name}", env!("CARGO_MANIFEST_DIR"));
        std::fs::copy(fixture, home.write(&format!("noisy/{name}"), "")).unwrap();
        script += &format!("potager.sound {{ id = '{id}', file = '{name}' }}\n");
    }
    home.write("noisy/a.lua", script);
    let (status, said) = home.run(&["check", "noisy/a.lua"]);
    assert!(status == 0 && !said.contains("warning:"), "{said}");
}

#[test]
fn each_mistake_in_a_sound_is_named_with_its_line() {
    let home = Sandbox::new();
    write_wav(&home, "noisy/bang.wav");
    write_wav(&home, "outside.wav");
    home.write("noisy/song.wav", "la la la");
    let mistakes = [
        ("potager.sound { id = 'a', file = 'bong.wav' }", "`bang.wav`"),
        ("potager.sound { id = 'a', file = '../outside.wav' }", "no WAV, Ogg, FLAC or MP3 file of this mod"),
        ("potager.sound { id = 'a', file = 'song.wav' }", "is not a WAV, Ogg"),
        ("potager.sound { id = 'a', notes = 'C4 H2' }", "`H2`"),
        ("potager.sound { id = 'a', notes = 'C4', volume = 11 }", "from 0 to 1"),
        ("potager.sound { id = 'a', note = 'C4' }", "`notes`"),
        ("potager.sound { id = 'a' }", "exactly one of"),
        ("potager.change('line3', { sound = 'blust' })", "`blast`"),
        ("potager.change('line3', { effect = function(board) board:sound('blust') end })", "`blast`"),
    ];
    for (number, (script, _)) in mistakes.iter().enumerate() {
        home.write(&format!("noisy/{number}.lua"), format!("\n{script}"));
    }
    let (_, said) = home.run(&["check", "noisy"]);
    for (number, (script, cause)) in mistakes.iter().enumerate() {
        let place = format!("{number}.lua:2");
        let is_named = said.lines().any(|line| line.contains(&place) && line.contains(cause));
        assert!(is_named, "{script}\n{said}");
    }
}
