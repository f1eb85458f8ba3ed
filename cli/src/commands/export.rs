//! `taquin table export`.

use crate::args::Export;
use crate::exit::{Exit, Failure, Result};
use crate::{signals, tables};
use std::io::{self, Read, Write};
use std::path::Path;
use taquin_host::StoredTable;
use taquin_host::save::{Manner, probe, save};

/// How both files start. A file that starts otherwise is the user's own.
const MARK: &str = "/* Written by taquin table export";

pub fn export(args: &Export) -> Result<Exit> {
    let table = tables::load(&args.file)?;
    let table = table.get();
    let (source, header) = (args.output.as_path(), &args.output.with_extension("h"));
    if !source.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("c")) {
        return Err(Failure::at(source.display(), "the output's name must end in .c"));
    }
    if let Some(foreign) = [source, header].into_iter().find(|path| is_foreign(path)) {
        return Err(Failure::at(
            foreign.display(),
            "taquin did not write this file; remove it, or choose another --output",
        ));
    }
    // Nothing of the file's name but this identifier goes into the C text.
    let name = identifier(source);
    let comment = format!("{MARK}, for {}. */", tables::flags(table));
    let declaration = format!("const uint8_t {name}_bytes[{}]", table.bytes().len());
    let write_header = |out: &mut dyn Write| {
        let guard = format!("TAQUIN_EXPORTED_{name}_H");
        writeln!(out, "{comment}\n#ifndef {guard}\n#define {guard}\n\n#include <stdint.h>\n")?;
        writeln!(out, "#ifdef __cplusplus\nextern \"C\" {{\n#endif\n")?;
        writeln!(out, "/* Open it in place, with sizeof as its length. */\nextern {declaration};\n")?;
        writeln!(out, "#ifdef __cplusplus\n}}\n#endif\n\n#endif")
    };
    let write_source = |out: &mut dyn Write| {
        writeln!(out, "{comment}\n#include <stdint.h>\n")?;
        writeln!(out, "#ifdef __cplusplus\nextern \"C\"\n#endif\n{declaration} = {{")?;
        write_bytes(out, table.bytes())?;
        writeln!(out, "}};")
    };
    signals::catch();
    let interrupt = signals::interrupt_flag();
    let manner = Manner { cancel: Some(&interrupt), ..Manner::default() };
    probe(header).map_err(|error| Failure::at(header.display(), error))?;
    save(source, manner, write_source).map_err(|error| Failure::at(source.display(), error))?;
    save(header, manner, write_header).map_err(|error| Failure::at(header.display(), error))?;
    writeln!(io::stdout(), "{} and {}: {declaration}", source.display(), header.display())?;
    Ok(Exit::Answered)
}

/// Whether writing there would replace a file that no export wrote. One that cannot be read is taken to be such a file.
fn is_foreign(path: &Path) -> bool {
    let mut start = [0; MARK.len()];
    let read = |start: &mut [u8]| std::fs::File::open(path)?.read_exact(start);
    path.is_file() && (read(&mut start).is_err() || start != MARK.as_bytes())
}

fn identifier(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) { name } else { format!("table_{name}") }
}

fn write_bytes(out: &mut dyn Write, bytes: &[u8]) -> io::Result<()> {
    let (mut line, mut digits) = (String::new(), itoa::Buffer::new());
    bytes.chunks(28).try_for_each(|row| {
        line.clear();
        row.iter().for_each(|&byte| line.extend([digits.format(byte), ","]));
        writeln!(out, "    {line}")
    })
}
