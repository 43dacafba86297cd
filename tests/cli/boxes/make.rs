//! Small files in each format, byte by byte where an encoder would not write the variant.

use std::collections::BTreeMap;

use png::{BitDepth, ColorType};
use tiff::encoder::compression::{CompressionAlgorithm, Deflate};

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    Deflate::default().write_to(&mut packed, bytes).unwrap();
    packed
}

pub struct Png(png::Info<'static>, Vec<([u8; 4], Vec<u8>)>);

impl Png {
    pub fn new(width: u32, height: u32, colour: ColorType, bits: u8) -> Self {
        let mut info = png::Info::with_size(width, height);
        (info.color_type, info.bit_depth) = (colour, BitDepth::from_u8(bits).unwrap());
        Self(info, Vec::new())
    }

    pub fn chunk(mut self, name: &[u8; 4], data: &[u8]) -> Self {
        self.1.push((*name, data.into()));
        self
    }

    pub fn interlaced(mut self) -> Self {
        self.0.interlaced = true;
        self
    }

    /// The rows as they are stored, unfiltered.
    pub fn rows(self, rows: &[impl AsRef<[u8]>]) -> Vec<u8> {
        let data: Vec<_> = rows.iter().flat_map(|row| [&[0], row.as_ref()].concat()).collect();
        let (Self(info, chunks), mut file) = (self.chunk(b"IDAT", &zlib(&data)), Vec::new());
        let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
        for (name, data) in chunks {
            writer.write_chunk(png::chunk::ChunkType(name), &data).unwrap();
        }
        drop(writer);
        file
    }
}

pub fn grey_png(rows: &[&[u8]]) -> Vec<u8> {
    Png::new(rows[0].len() as u32, rows.len() as u32, ColorType::Grayscale, 8).rows(rows)
}

pub fn decode_png(file: &[u8]) -> (png::Info<'static>, Vec<u8>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    (reader.info().clone(), pixels)
}

pub const SUBFILE: u16 = 254;
pub const BITS: u16 = 258;
pub const COMPRESSION: u16 = 259;
pub const PHOTOMETRIC: u16 = 262;
pub const ORIENTATION: u16 = 274;
pub const SAMPLES: u16 = 277;
pub const STRIP_ROWS: u16 = 278;
pub const PLANAR: u16 = 284;
pub const COLOUR_MAP: u16 = 320;
pub const TILE_WIDTH: u16 = 322;
pub const TILE_HEIGHT: u16 = 323;
pub const EXTRA_SAMPLES: u16 = 338;
pub const SAMPLE_FORMAT: u16 = 339;
pub const NO_DATA: u16 = 42113;

/// One page of a big-endian TIFF: 8-bit grey, unless tags say otherwise.
#[derive(Clone)]
pub struct Page {
    /// Each with its type, its count and its bytes.
    tags: BTreeMap<u16, (u16, usize, Vec<u8>)>,
    chunks: Vec<Vec<u8>>,
}

impl Page {
    pub fn new(width: u32, height: u32, chunks: &[&[u8]]) -> Self {
        let page = Self {
            tags: BTreeMap::new(),
            chunks: chunks.iter().map(|&chunk| chunk.into()).collect(),
        };
        page.longs(256, &[width]).longs(257, &[height]).tag(BITS, &[8]).tag(PHOTOMETRIC, &[1])
    }

    pub fn tag(mut self, tag: u16, values: &[u16]) -> Self {
        self.tags
            .insert(tag, (3, values.len(), values.iter().flat_map(|n| n.to_be_bytes()).collect()));
        self
    }

    fn longs(mut self, tag: u16, values: &[u32]) -> Self {
        self.tags
            .insert(tag, (4, values.len(), values.iter().flat_map(|n| n.to_be_bytes()).collect()));
        self
    }

    pub fn text(mut self, tag: u16, text: &str) -> Self {
        self.tags.insert(tag, (2, text.len() + 1, format!("{text}\0").into()));
        self
    }

    pub fn file(self) -> Vec<u8> {
        tiff(&[self])
    }
}

pub fn tiff(pages: &[Page]) -> Vec<u8> {
    let (mut file, mut link) = (b"MM\0*\0\0\0\0".to_vec(), 4);
    let append = |file: &mut Vec<u8>, bytes: &[u8]| {
        file.extend(bytes);
        (file.len() - bytes.len()) as u32
    };
    for page in pages {
        let offsets: Vec<_> = page.chunks.iter().map(|chunk| append(&mut file, chunk)).collect();
        let lens: Vec<_> = page.chunks.iter().map(|chunk| chunk.len() as u32).collect();
        let names = if page.tags.contains_key(&TILE_WIDTH) { [324, 325] } else { [273, 279] };
        let tags = page.clone().longs(names[0], &offsets).longs(names[1], &lens).tags;
        let mut directory = (tags.len() as u16).to_be_bytes().to_vec();
        for (tag, (kind, count, mut value)) in tags {
            if value.len() > 4 {
                value = append(&mut file, &value).to_be_bytes().into();
            }
            value.resize(4, 0);
            directory.extend([tag, kind, 0, count as u16].map(u16::to_be_bytes).concat());
            directory.extend(value);
        }
        let offset = append(&mut file, &directory);
        file[link..link + 4].copy_from_slice(&offset.to_be_bytes());
        link = append(&mut file, &[0; 4]) as usize;
    }
    file
}

pub fn npy(descr: &str, fortran_order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let text =
        format!("{{'descr': {descr}, 'fortran_order': {fortran_order}, 'shape': {shape}, }}");
    [b"\x93NUMPY\x01\0\x76\0", format!("{text:117}\n").as_bytes(), data].concat()
}

/// 32 × 16 and nearly black, with a bright block of 16 × 8 at the top left.
pub fn jpeg(orientation: u8, progressive: bool) -> Vec<u8> {
    let pixels: Vec<_> =
        (0..32 * 16).map(|i| if i % 32 < 16 && i / 32 < 8 { 200 } else { 20 }).collect();
    let exif =
        [b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation][..], &[0; 6]];
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, 100);
    encoder.set_progressive(progressive);
    encoder.add_app_segment(1, &exif.concat()).unwrap();
    encoder.encode(&pixels, 32, 16, jpeg_encoder::ColorType::Luma).unwrap();
    file
}
