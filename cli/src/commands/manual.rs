//! `taquin completions` and `taquin man`.

use crate::args::Args;
use crate::exit::{Exit, Result};
use clap::{Command, CommandFactory};
use clap_mangen::Man;
use std::io::{self, Write};

pub fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    // The generator panics if it cannot write, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "taquin", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Answered)
}

/// One page, with a section for each subcommand.
pub fn man() -> Result<Exit> {
    let mut command = Args::command().disable_help_subcommand(true);
    command.build();
    let (page, out) = (Man::new(command.clone()), &mut io::stdout().lock());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    writeln!(out, ".SH DESCRIPTION")?;
    write_notes(out, &command)?;
    command.get_subcommands().try_for_each(|subcommand| write_section(out, subcommand))?;
    Ok(Exit::Answered)
}

fn write_section(out: &mut dyn Write, command: &Command) -> io::Result<()> {
    writeln!(out, ".SH \"{}\"", command.get_bin_name().unwrap_or_default().to_uppercase())?;
    let (page, mut text) = (Man::new(command.clone()), Vec::new());
    page.render_synopsis_section(&mut text)?;
    page.render_description_section(&mut text)?;
    page.render_options_section(&mut text)?;
    for line in String::from_utf8_lossy(&text).lines() {
        writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    write_notes(out, command)?;
    command.get_subcommands().try_for_each(|subcommand| write_section(out, subcommand))
}

/// The text after the help, with its lines kept.
fn write_notes(out: &mut dyn Write, command: &Command) -> io::Result<()> {
    let Some(notes) = command.get_after_help() else { return Ok(()) };
    writeln!(out, ".PP\n.nf\n{}\n.fi", notes.to_string().replace('-', r"\-").replace('\'', r"\(aq"))
}
