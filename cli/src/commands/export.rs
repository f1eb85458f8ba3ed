//! `taquin table export`.

use crate::args::Export;
use crate::exit::{Exit, Failure, Result};
use crate::save::{Purpose, probe, save};
use crate::tables::OwnedTable;
use std::io::{self, Read, Write};
use std::path::Path;

/// How both files start. A header file that starts otherwise is the user's own.
const MARK: &str = "/* Written by taquin table export";

pub fn export(args: &Export) -> Result<Exit> {
    let table = OwnedTable::load(&args.file)??;
    let (source, header) = (args.output.as_path(), &args.output.with_extension("h"));
    if !source.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("c")) {
        return Err(Failure::at(source.display(), "the output's name must end in .c"));
    }
    if is_foreign(header) {
        return Err(Failure::at(
            header.display(),
            "taquin did not write this file; remove it, or choose another --output",
        ));
    }
    // Nothing of the file's name but this identifier goes into the C text.
    let name = identifier(source);
    let comment = format!("{MARK}, for {}. */", table.flags());
    let declaration = format!("const uint8_t {name}_bytes[{}]", table.size());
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
        write_bytes(out, table.get().bytes())?;
        writeln!(out, "}};")
    };
    crate::signals::catch();
    probe(header).map_err(|error| Failure::at(header.display(), error))?;
    save(source, Purpose::Output, write_source).map_err(|error| Failure::at(source.display(), error))?;
    save(header, Purpose::Output, write_header).map_err(|error| Failure::at(header.display(), error))?;
    writeln!(io::stdout(), "{} and {}: {declaration}", source.display(), header.display())?;
    Ok(Exit::Answered)
}

fn is_foreign(header: &Path) -> bool {
    let mut start = [0; MARK.len()];
    std::fs::File::open(header).is_ok_and(|mut file| file.read_exact(&mut start).is_err() || start != MARK.as_bytes())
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
