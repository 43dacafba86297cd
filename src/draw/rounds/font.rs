//! Letters and digits of five dots by seven, since a GIF has no text of its own.

pub const WIDTH: usize = 5;
pub const HEIGHT: usize = 7;
/// From one character to the next.
pub const ADVANCE: usize = WIDTH + 1;

const CHARACTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz,-";

/// A byte a column, from the left, with the top dot in the lowest bit. The highest is for tails.
#[rustfmt::skip]
const GLYPHS: [u64; CHARACTERS.len()] = [
    0x3e5149453e, 0x00427f4000, 0x4261514946, 0x2141454b31, 0x1814127f10, 0x2745454539,
    0x3c4a494930, 0x0171090503, 0x3649494936, 0x064949291e, 0x7e1111117e, 0x7f49494936,
    0x3e41414122, 0x7f4141221c, 0x7f49494941, 0x7f09090901, 0x3e4149497a, 0x7f0808087f,
    0x00417f4100, 0x2040413f01, 0x7f08142241, 0x7f40404040, 0x7f020c027f, 0x7f0408107f,
    0x3e4141413e, 0x7f09090906, 0x3e4151215e, 0x7f09192946, 0x4649494931, 0x01017f0101,
    0x3f4040403f, 0x1f2040201f, 0x3f4038403f, 0x6314081463, 0x0708700807, 0x6151494543,
    0x2054545478, 0x7f48444438, 0x3844444420, 0x384444487f, 0x3854545418, 0x087e090102,
    0x18a4a4a47c, 0x7f08040478, 0x00447d4000, 0x2040443d00, 0x7f10284400, 0x00417f4000,
    0x7c04180478, 0x7c08040478, 0x3844444438, 0xfc24242418, 0x18242424fc, 0x7c08040408,
    0x4854545420, 0x043f444020, 0x3c4040207c, 0x1c2040201c, 0x3c4030403c, 0x4428102844,
    0x1ca0a0a07c, 0x4464544c44, 0x0050300000, 0x0008080800,
];

/// The `(x, y)` of each dot. A character that the font lacks is a space.
pub fn dots(character: char) -> impl Iterator<Item = (usize, usize)> {
    let glyph = CHARACTERS.find(character).map_or(0, |index| GLYPHS[index]);
    let grid = (0..WIDTH).flat_map(|x| (0..=HEIGHT).map(move |y| (x, y)));
    grid.filter(move |(x, y)| glyph >> (8 * (WIDTH - 1 - x) + y) & 1 == 1)
}
