//! `gridwright puyo`

use std::io::Write;

use super::Exit;
use crate::Result;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args, _: &mut dyn Write) -> Result<Exit> {
    Err(crate::Error::invalid("not built yet"))
}
