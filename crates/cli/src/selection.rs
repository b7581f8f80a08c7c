//! A choice among numbered instances, such as `1-5,38`.

use anyhow::{Context, Result, ensure};

/// The numbers that `text` names, each once, in its order. They may be from 1 to `last`.
pub fn numbers(text: &str, last: usize) -> Result<Vec<usize>> {
    let mut chosen = Vec::new();
    for part in text.split([',', ' ']).filter(|part| !part.is_empty()) {
        let number = |digits: &str| -> Result<usize> {
            let number = digits.parse().ok().with_context(|| {
                format!("`{part}` is not a number or a range: write instances as in 1-5,38")
            })?;
            ensure!(
                (1..=last).contains(&number),
                "there is no instance {number}: they are numbered from 1 to {last}"
            );
            Ok(number)
        };
        let (from, to) = part.split_once('-').unwrap_or((part, part));
        let (from, to) = (number(from)?, number(to)?);
        ensure!(from <= to, "the range {part} runs backwards: write {to}-{from}");
        for number in from..=to {
            if !chosen.contains(&number) {
                chosen.push(number);
            }
        }
    }
    ensure!(!chosen.is_empty(), "no instance is named: write instances as in 1-5,38");
    Ok(chosen)
}
