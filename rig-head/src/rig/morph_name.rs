use alloc::{string::String, vec::Vec};

use super::Expression::{
    self, Blink, BlinkLeft, BlinkRight, LookDown, LookLeft, LookRight, LookUp,
};

impl Expression {
    /// What a morph target of this name does, if the name tells.
    ///
    /// It knows ARKit's `eyeBlinkLeft` and `eyeLookInRight`, and the ways that tools respell them,
    /// such as `face.Eye_Blink_L` or `LeftEyeClosed`.
    #[must_use]
    pub fn from_morph_name(name: &str) -> Option<Self> {
        Some(Self::with_side(name)?.0)
    }

    /// The place of each of one mesh's morph targets whose name tells what it does. One that looks up
    /// or down with both eyes is left out where single eyes do the same.
    #[must_use]
    pub fn from_morph_names(names: impl IntoIterator<Item: AsRef<str>>) -> Vec<(usize, Self)> {
        let named = names.into_iter().map(|name| Self::with_side(name.as_ref()));
        let named: Vec<_> = (0..).zip(named).filter_map(|(place, it)| Some((place, it?))).collect();
        let has_sides = |look| named.iter().any(|it| it.1 == (look, true));
        let twice = [LookUp, LookDown].map(|look| has_sides(look).then_some((look, false)));
        let once = named.iter().filter(|it| !twice.contains(&Some(it.1)));
        once.map(|&(place, (expression, _))| (place, expression)).collect()
    }

    /// The expression, and whether the name ends in a side.
    fn with_side(name: &str) -> Option<(Self, bool)> {
        let name = name.to_ascii_lowercase().replace("left", "l").replace("right", "r");
        let words = name.split(|letter: char| !letter.is_ascii_alphabetic());
        // What comes before the eye is a mesh's or a tool's name, and a lone letter is a side or nothing.
        let words = words.skip_while(|word| {
            !["eye", "blink", "look"].iter().any(|key| word.contains(key))
                && !["l", "r"].contains(word)
        });
        let name: String =
            words.filter(|word| word.len() > 1 || ["l", "r"].contains(word)).collect();
        let name = name.replace("eyes", "eye").replace("closed", "close");
        let expression = match name.replace("eyeclose", "blink").replace("eye", "").as_str() {
            "blink" => Blink,
            "blinkl" | "lblink" => BlinkLeft,
            "blinkr" | "rblink" => BlinkRight,
            "lookup" | "lookupl" | "lookupr" => LookUp,
            "lookdown" | "lookdownl" | "lookdownr" => LookDown,
            "lookl" | "lookoutl" | "lookinr" => LookLeft,
            "lookr" | "lookoutr" | "lookinl" => LookRight,
            _ => return None,
        };
        Some((expression, name.ends_with(['l', 'r'])))
    }
}
