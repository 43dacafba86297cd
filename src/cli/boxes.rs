//! `gridwright square` and `gridwright rect`

use std::io::Write;

use super::Exit;
use crate::Result;

/// Find the largest free square in a mask or image
#[derive(clap::Args)]
pub struct SquareArgs {}

/// Find the largest free rectangle in a mask or image
#[derive(clap::Args)]
pub struct RectArgs {}

pub fn square(_: &SquareArgs, _: &mut dyn Write) -> Result<Exit> {
    Err(crate::Error::invalid("not built yet"))
}

pub fn rect(_: &RectArgs, _: &mut dyn Write) -> Result<Exit> {
    Err(crate::Error::invalid("not built yet"))
}
