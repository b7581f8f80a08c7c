//! `fifteen judge`

use anyhow::Result;

use crate::exit::Exit;

/// Programs to submit to online judges
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        match self.action {}
    }
}
