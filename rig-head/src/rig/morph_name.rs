use alloc::string::String;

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
        Some(match name.replace("eyeclose", "blink").replace("eye", "").as_str() {
            "blink" => Blink,
            "blinkl" | "lblink" => BlinkLeft,
            "blinkr" | "rblink" => BlinkRight,
            "lookup" | "lookupl" | "lookupr" => LookUp,
            "lookdown" | "lookdownl" | "lookdownr" => LookDown,
            "lookl" | "lookoutl" | "lookinr" => LookLeft,
            "lookr" | "lookoutr" | "lookinl" => LookRight,
            _ => return None,
        })
    }
}
