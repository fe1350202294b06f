//! Rewrites a game's shader so that it can fade.

use godot::classes::{ResourceLoader, ShaderInclude};
use godot::prelude::*;

/// The uniform that the new code has.
pub(super) const OPACITY: &str = "rig_fade_opacity";

/// What Godot draws a surface with when it has no material.
pub(super) const DEFAULT: &str = "shader_type spatial;
void fragment() { ALBEDO = vec3(0.6); ROUGHNESS = 0.8; METALLIC = 0.2; }";

/// `code`, from the file at `path`, with a last step in its `fragment` function.
pub(super) fn fading(code: &str, path: &GString) -> String {
    let mut code = with_includes(code, path, &mut Vec::new());
    // These keep a shader opaque, so its pixels are thinned by interleaved gradient noise instead.
    let step = if ["ALPHA_SCISSOR_THRESHOLD", "ALPHA_HASH_SCALE"].iter().any(|it| code.contains(it))
    {
        let noise = "fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715))))";
        format!("if ({noise} >= {OPACITY}) {{ discard; }}")
    } else {
        format!("ALPHA *= {OPACITY};")
    };
    if fragments(&code).is_empty() {
        code += "\nvoid fragment() {}";
    }
    // There may be one for each branch of an `#if`.
    for [start, end] in fragments(&code).into_iter().rev() {
        code.insert_str(end, &format!("\n{step}\n"));
        code.insert_str(start, &format!("uniform float {OPACITY} = 1.0;\n"));
    }
    code
}

/// Where each `void fragment() { ... }` starts, and where its last brace is.
fn fragments(code: &str) -> Vec<[usize; 2]> {
    let one = |(at, name): (usize, &str)| {
        let start = code[..at].trim_end().strip_suffix("void")?.len();
        code[at + name.len()..].trim_start().strip_prefix('(')?;
        let mut depth = 0;
        let closes = |sign| {
            depth += i32::from(sign == '{') - i32::from(sign == '}');
            sign == '}' && depth == 0
        };
        Some([start, at + code[at..].find(closes)?])
    };
    code.match_indices("fragment").filter_map(one).collect()
}

/// The code with no comments, and with the text of each file that it includes, once.
fn with_includes(code: &str, path: &GString, seen: &mut Vec<GString>) -> String {
    let mut whole = String::new();
    for line in without_comments(code).lines() {
        let Some(file) = included(line, path) else {
            whole.extend([line, "\n"]);
            continue;
        };
        if !seen.contains(&file) {
            seen.push(file.clone());
            let text = ResourceLoader::singleton().load(&file).map(Gd::try_cast::<ShaderInclude>);
            if let Some(Ok(text)) = text {
                whole += &with_includes(&text.get_code().to_string(), &file, seen);
            }
        }
    }
    whole
}

/// The file that a line of the file at `path` includes.
fn included(line: &str, path: &GString) -> Option<GString> {
    let name = line.trim_start().strip_prefix("#include")?.split('"').nth(1)?;
    let is_whole = GString::from(name).is_absolute_path();
    Some(if is_whole { name.into() } else { path.get_base_dir().path_join(name).simplify_path() })
}

fn without_comments(mut code: &str) -> String {
    let mut kept = String::new();
    while let Some(first) = code.chars().next() {
        let through = |from: usize, end: &str| {
            code[from..].find(end).map_or(code.len(), |at| from + at + end.len())
        };
        let (length, text) = if code.starts_with("//") {
            (through(2, "\n"), Some("\n"))
        } else if code.starts_with("/*") {
            (through(2, "*/"), Some(" "))
        } else {
            (if first == '"' { through(1, "\"") } else { first.len_utf8() }, None)
        };
        kept += text.unwrap_or(&code[..length]);
        code = &code[length..];
    }
    kept
}
