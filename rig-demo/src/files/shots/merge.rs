//! Writing shots into the text that they came from, so that its comments and layout stay.

use anyhow::Result;
use rig_fight::{Shot, ShotKey};
use serde::Serialize;
use toml_edit::{
    Array, ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Table, TableLike,
};

use super::VERSION;
use crate::files::toml_text::set;

/// What comes before a key in a list that has one on each line.
const NEW_LINE: &str = "\n    ";

/// `text`, which holds `old`, changed to hold `new`.
pub(super) fn merge(text: &str, old: &[Shot], new: &[Shot]) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    set(document.as_table_mut(), "version", i64::from(VERSION).into());
    let tables = document.remove("shots").and_then(|item| item.into_array_of_tables().ok());
    let sources = sources(old, new, &[|a, b| a.name == b.name, |a, b| a.keys == b.keys]);
    let (blank, mut shots) = (Shot::default(), ArrayOfTables::new());
    for (shot, source) in new.iter().zip(sources) {
        let mut table = table_from(tables.as_ref(), source);
        let before = source.map_or(&blank, |index| &old[index]);
        let [from, to] = [before, shot].map(without_keys);
        update(&mut table, &from, &to)?;
        let keys = table.entry("keys").or_insert(Item::Value(Array::new().into()));
        merge_keys(keys, &before.keys, &shot.keys)?;
        shots.push(table);
    }
    document.insert("shots", shots.into());
    Ok(document.to_string())
}

fn without_keys(shot: &Shot) -> Shot {
    let mut shot = shot.clone();
    shot.keys.clear();
    shot
}

fn merge_keys(item: &mut Item, old: &[ShotKey], new: &[ShotKey]) -> Result<()> {
    let was_moved = |a: &ShotKey, b: &ShotKey| {
        let mut moved = *a;
        moved.time_s = b.time_s;
        moved == *b
    };
    let sources = sources(old, new, &[|a, b| a == b, |a, b| a.time_s == b.time_s, was_moved]);
    // Every other field of a new key is left out at its default, but its time is always written.
    let blank = ShotKey::at(-1.0);
    let before = |source: Option<usize>| source.map_or(&blank, |index| &old[index]);
    if let Some(list) = item.as_array_mut() {
        rearrange(list, &sources);
        for ((value, key), &source) in list.iter_mut().zip(new).zip(&sources) {
            let Some(table) = value.as_inline_table_mut() else { continue };
            let count = table.len();
            update(table, before(source), key)?;
            if table.len() != count {
                table.fmt();
            }
        }
    } else {
        let mut tables = ArrayOfTables::new();
        for (key, &source) in new.iter().zip(&sources) {
            let mut table = table_from(item.as_array_of_tables(), source);
            update(&mut table, before(source), key)?;
            tables.push(table);
        }
        *item = tables.into();
    }
    Ok(())
}

/// For each of `new`, the one of `old` that it came from: by the surest of `tests` that finds one,
/// or else by its place.
fn sources<T>(old: &[T], new: &[T], tests: &[fn(&T, &T) -> bool]) -> Vec<Option<usize>> {
    let (mut sources, mut free) = (vec![None; new.len()], Vec::from_iter(0..old.len()));
    for test in tests.iter().map(Some).chain([None]) {
        for (place, source) in sources.iter_mut().enumerate().filter(|(_, source)| source.is_none())
        {
            let fits =
                |&index: &usize| test.map_or(index == place, |test| test(&old[index], &new[place]));
            *source = free.iter().position(fits).map(|found| free.remove(found));
        }
    }
    sources
}

/// A copy of that table which can go anywhere in the file, or a new one.
fn table_from(tables: Option<&ArrayOfTables>, source: Option<usize>) -> Table {
    let mut table = source.and_then(|index| tables?.get(index)).cloned().unwrap_or_default();
    table.set_position(None);
    table
}

/// Makes `list` hold its items at `sources`, each with the comments above and after it, and an empty
/// table for each `None`.
fn rearrange(list: &mut Array, sources: &[Option<usize>]) {
    // What follows an item on its line is held by the next item, or by the end of the list.
    let split = |gap: Option<&RawString>| {
        let gap = gap.and_then(RawString::as_str).unwrap_or_default();
        let (same_line, rest) = gap.split_at(gap.find('\n').unwrap_or(0));
        (same_line.to_owned(), rest.to_owned())
    };
    let old = list.clone();
    let gaps = old.iter().map(|value| value.decor().prefix()).chain([Some(old.trailing())]);
    let gaps: Vec<_> = gaps.map(split).collect();
    let join = |comment: &str, rest: &str, fallback: &str| {
        let would_be_swallowed = !comment.is_empty() && !rest.starts_with('\n');
        format!("{comment}{}", if would_be_swallowed { fallback } else { rest })
    };
    list.clear();
    let mut comment = gaps[0].0.as_str();
    for &source in sources {
        let value = source.and_then(|index| old.get(index)).cloned();
        let mut value = value.unwrap_or_else(|| InlineTable::new().into());
        let rest = source.map_or(NEW_LINE, |index| &gaps[index].1);
        value.decor_mut().set_prefix(join(comment, rest, NEW_LINE));
        list.push_formatted(value);
        comment = source.map_or("", |index| &gaps[index + 1].0);
    }
    let end = if old.is_empty() { "\n" } else { &gaps[old.len()].1 };
    list.set_trailing(join(comment, end, "\n"));
    list.set_trailing_comma(old.trailing_comma() || old.is_empty());
}

/// Sets the fields in which `new` differs from `old`.
fn update<T: Serialize>(table: &mut dyn TableLike, old: &T, new: &T) -> Result<()> {
    let fields = |of: &T| -> Result<DocumentMut> { Ok(toml::to_string(of)?.parse()?) };
    let (old, new) = (fields(old)?, fields(new)?);
    for (key, item) in new.iter().filter(|(key, item)| item.to_string() != old[key].to_string()) {
        if let Some(value) = item.as_value() {
            set(table, key, value.clone());
        }
    }
    Ok(())
}
