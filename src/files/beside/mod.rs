//! The files that GDAL keeps beside a raster.

mod aux_xml;
mod rpc;

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;

use crate::base::text::quote;
use crate::engines::mask::{Mask, MaskBuilder};
use crate::image::geo::{Beside, Transform};
use crate::image::{self, Format, Options, check_same_size};
use crate::{Error, Result};

/// Files that are in memory, each with its name.
pub type Held = Vec<(PathBuf, Vec<u8>)>;

/// A raster's name, and the files beside it unless they are on disk.
#[derive(Clone, Copy)]
pub struct Raster<'a> {
    pub path: &'a Path,
    pub held: Option<&'a Held>,
}

impl Raster<'_> {
    /// All that is declared beside a raster of this size.
    pub fn read(self, format: Format, size: (usize, usize)) -> Result<Beside> {
        let mut beside =
            self.parse_text(self.added(".aux.xml"), aux_xml::read)?.unwrap_or_default();
        let world = self.world_file().or_else(|| self.instead(".wld"));
        beside.world = self.parse_text(world, of_world_file)?;
        beside.mask = self.parse(self.added(".msk"), |it| of_msk(it, size))?;
        if format == Format::Tiff && beside.polynomials.is_none() {
            beside.polynomials = match self.instead(".rpb") {
                None => self.parse_text(self.instead("_rpc.txt"), rpc::of_text)?,
                rpb => self.parse_text(rpb, rpc::of_rpb)?,
            };
        }
        beside.others.extend(self.added(".ovr").map(|_| "overviews"));
        Ok(beside)
    }

    /// Those that exist. A `.wld` may be that of another format, so it counts only where it is the
    /// usual name.
    #[cfg(feature = "cli")]
    pub fn side_files(self) -> Vec<PathBuf> {
        let own = [".ovr", ".msk", ".msk.ovr", ".aux.xml"].map(|ending| self.added(ending));
        let is_tiff = Format::from_extension(&self.extension()) == Some(Format::Tiff);
        let terms = [".rpb", "_rpc.txt"].map(|ending| self.instead(ending).filter(|_| is_tiff));
        own.into_iter().chain(terms).chain([self.world_file()]).flatten().collect()
    }

    /// The names under which a new file would change what is read of it.
    #[cfg(feature = "cli")]
    pub fn claimed_names(self) -> Vec<PathBuf> {
        let mut names = self.side_files();
        names.extend([self.path.into(), self.world_name()].into_iter().chain(self.instead(".wld")));
        names
    }

    /// The files that say all this of a raster with so many bands.
    pub fn write(self, beside: &Beside, bands: usize) -> Result<Held> {
        let mut files = Held::new();
        let named = |ending: &str| joined(self.path, ending);
        files.extend(aux_xml::write(beside, bands).map(|text| (named(".aux.xml"), text.into())));
        if let Some(mask) = &beside.mask {
            files.push((named(".msk"), image::mask_file(mask, bands)?));
        }
        if let Some(transform) = beside.transform {
            let Transform { east: [a, b, c], north: [d, e, f] } = transform.moved_to(0.5, 0.5);
            let text = [a, d, b, e, c, f].map(|term| format!("{term}\n")).concat();
            files.push((self.world_name(), text.into()));
        }
        Ok(files)
    }

    /// The name under which a world file is sought first. A `.jpg` and a `.jpeg` share it.
    fn world_name(self) -> PathBuf {
        joined(&self.path.with_extension(""), &self.world_ending())
    }

    fn parse_text<T>(
        self,
        path: Option<PathBuf>,
        read: fn(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.parse(path, |bytes| read(&UTF_8.decode(bytes).0))
    }

    fn parse<T>(
        self,
        path: Option<PathBuf>,
        read: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(path) = path else { return Ok(None) };
        let parsed = match self.in_memory(&path) {
            Some(bytes) => read(bytes),
            None => fs::read(&path).map_err(Error::from).and_then(|bytes| read(&bytes)),
        };
        parsed.map(Some).map_err(|error| error.within(path.display()))
    }

    fn in_memory(&self, path: &Path) -> Option<&[u8]> {
        self.held?.iter().find(|(name, _)| name == path).map(|(_, bytes)| &bytes[..])
    }

    /// The file with this ending after `stem`, in either case.
    fn find(self, stem: &Path, ending: &str) -> Option<PathBuf> {
        let spellings = [ending.to_lowercase(), ending.to_uppercase()];
        let exists = |it: &PathBuf| {
            if self.held.is_some() { self.in_memory(it).is_some() } else { it.is_file() }
        };
        spellings.into_iter().map(|it| joined(stem, &it)).find(exists)
    }

    /// The file with this ending after the raster's.
    fn added(self, ending: &str) -> Option<PathBuf> {
        self.find(self.path, ending)
    }

    /// The file with this ending in place of the raster's.
    fn instead(self, ending: &str) -> Option<PathBuf> {
        self.find(&self.path.with_extension(""), ending)
    }

    fn extension(self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// That of a .tif is .tfw. Beside Netpbm, GDAL reads only .wld.
    fn world_ending(self) -> String {
        let letters = self.extension();
        let ends = letters.chars().next().zip(letters.chars().skip(1).last());
        let ends = ends.filter(|_| Format::from_extension(&letters) != Some(Format::Netpbm));
        ends.map_or(".wld".into(), |(first, last)| format!(".{first}{last}w"))
    }

    fn world_file(self) -> Option<PathBuf> {
        let long = format!(".{}w", self.extension());
        self.instead(&self.world_ending()).or_else(|| self.instead(&long))
    }
}

fn joined(stem: &Path, ending: &str) -> PathBuf {
    let mut name = stem.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

fn numbers<const COUNT: usize>(words: &str) -> Result<[f64; COUNT]> {
    let number = |word: &str| {
        let finite = word.parse().ok().filter(|it: &f64| it.is_finite());
        finite.ok_or_else(|| Error::invalid(format!("{} is no number", quote(word))))
    };
    let all = words.split_whitespace().take(COUNT).map(number).collect::<Result<Vec<_>>>()?;
    all.try_into().map_err(|_| Error::invalid(format!("expected {COUNT} numbers")))
}

fn of_world_file(text: &str) -> Result<Transform> {
    let [a, d, b, e, c, f] = numbers(&text.replace(',', "."))?;
    // It counts from the middle of the first pixel.
    Ok(Transform { east: [a, b, c], north: [d, e, f] }.moved_to(-0.5, -0.5))
}

/// A pixel is valid where every band is.
fn of_msk(bytes: &[u8], size: (usize, usize)) -> Result<Mask> {
    let options = Options { max_cells: u64::MAX, every_frame: false };
    image::open(&mut Cursor::new(bytes), Format::Tiff, options, &mut |_| false, |mut image| {
        check_same_size((image.header.width, image.header.height), size, "its raster")?;
        let pixel_bytes = image.header.layout.pixel_bytes();
        let is_valid = |pixel: &[u8]| u8::from(pixel.iter().all(|&byte| byte > 0));
        let mut builder = MaskBuilder::new(size.0).max_cells(u64::MAX);
        image.decode(&mut |_, row| {
            builder.push_row(&row.chunks(pixel_bytes).map(is_valid).collect::<Vec<_>>())
        })?;
        Ok(builder.finish())
    })
}
