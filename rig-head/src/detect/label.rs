//! What a joint's name says, across the naming habits of many tools and languages.

use alloc::{string::String, vec::Vec};

/// The kind of body part that a name speaks of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Part {
    /// No name, or only a number and words such as "bone".
    #[default]
    Blank,
    /// A name that is not understood.
    Unknown,
    Head,
    Neck,
    Spine,
    Hips,
    Eye,
    Face,
    /// Something at the front of a head.
    Snout,
    Tail,
    Wing,
    Limb,
    /// Something that is worn, held or dangles.
    Extra,
}

impl Part {
    /// Whether it belongs on the front of a head.
    pub(super) fn is_facial(self) -> bool {
        matches!(self, Self::Eye | Self::Face | Self::Snout)
    }

    /// Whether it belongs anywhere but on a head.
    pub(super) fn is_of_body(self) -> bool {
        self.is_trunk() || matches!(self, Self::Tail | Self::Wing | Self::Limb)
    }

    pub(super) fn is_trunk(self) -> bool {
        matches!(self, Self::Neck | Self::Spine | Self::Hips)
    }
}

const PARTS: [(Part, &str); 11] = [
    (
        Part::Head,
        "head skull cranium kopf tete tête cabeza cabeca cabeça testa hoofd huvud glowa głowa \
         hlava golova голова atama kepala kafa",
    ),
    (Part::Neck, "neck cervical hals nacken cou cuello collo pescoco pescoço szyja шея kubi nek"),
    (Part::Spine, "spine chest torso abdomen waist back thorax ribcage ribs belly stomach trunk"),
    (Part::Hips, "hips hip pelvis root cog armature master"),
    (Part::Eye, "eye eyeball auge oeil ojo occhio olho глаз"),
    (Part::Face, "face facial"),
    (Part::Snout, "jaw nose mouth beak snout muzzle chin tongue teeth lip"),
    (Part::Tail, "tail"),
    (Part::Wing, "wing"),
    (
        Part::Limb,
        "arm arms forearm upperarm shoulder clavicle collar elbow wrist hand finger thumb leg legs \
         thigh femur knee shin calf ankle foot toe toes heel fin",
    ),
    (
        Part::Extra,
        "antenna hair ponytail hat helmet cap hood cape cloak skirt scarf ear ears horn horns antler \
         antlers brow eyebrow lid eyelid lash eyelash forehead overhead necklace breast backpack \
         weapon sword gun shield prop light lamp camera glasses",
    ),
];

/// Words that mark a joint as a control or a marker, not a bone.
const HELPERS: &str = "end top nub tip leaf site ik ctrl ctl control target aim look lookat track \
                       tracker pole orient socket attach effector mch tweak";

/// Words that say nothing of where a joint is.
const FILLERS: &str = "bone joint jnt jt bn bip bind def org sk skel skeleton skin base cc node \
                       mixamorig rig fk mid center centre upper lower main deform sh bnd rear";

/// Scripts with no spaces, longer terms before those that they contain.
const GLOSSES: [(&str, &str); 20] = [
    ("手首", "wrist"),
    ("足首", "ankle"),
    ("上半身", "spine"),
    ("下半身", "hips"),
    ("センター", "root"),
    ("頭部", "head"),
    ("头部", "head"),
    ("头发", "hair"),
    ("髪", "hair"),
    ("頭", "head"),
    ("头", "head"),
    ("머리", "head"),
    ("首", "neck"),
    ("脖", "neck"),
    ("颈", "neck"),
    ("目", "eye"),
    ("眼", "eye"),
    ("先", "end"),
    ("左", "left"),
    ("右", "right"),
];

/// A name, understood.
#[derive(Clone, Debug, Default)]
pub(super) struct Label {
    pub part: Part,
    /// 1 on the character's left, -1 on its right, else 0.
    pub side: i8,
    /// Whether it is a control or an end marker.
    pub is_helper: bool,
    /// Whether words that are not understood follow the part's, as in `HeadGear`.
    pub is_loose: bool,
    /// The name without its side and numbers, which a joint shares with its mirror image.
    pub stem: String,
}

impl Label {
    /// Whether the name says `part`, with nothing to cast doubt on that.
    pub(super) fn is_plainly(&self, part: Part) -> bool {
        self.part == part && !self.is_helper && !self.is_loose
    }
}

/// Every known word, sorted for search.
pub(super) struct Vocabulary(Vec<(&'static str, Word)>);

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Part(Part),
    Side(i8),
    Helper,
    Filler,
}

impl Vocabulary {
    pub(super) fn new() -> Self {
        let others = [
            (Word::Side(1), "left l lf lt"),
            (Word::Side(-1), "right r rt"),
            (Word::Helper, HELPERS),
            (Word::Filler, FILLERS),
        ];
        let lists = PARTS.into_iter().map(|(part, list)| (Word::Part(part), list)).chain(others);
        let mut words: Vec<_> =
            lists.flat_map(|(kind, list)| list.split(' ').map(move |word| (word, kind))).collect();
        words.sort_unstable_by_key(|entry| entry.0);
        Self(words)
    }

    fn get(&self, word: &str) -> Option<Word> {
        self.0.binary_search_by_key(&word, |entry| entry.0).ok().map(|index| self.0[index].1)
    }

    /// Reads all of one skeleton's names, less any tag that they share.
    pub(super) fn read_all<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<Label> {
        let names: Vec<String> = names.map(spaced).collect();
        let names: Vec<Vec<&str>> =
            names.iter().map(|name| name.split_whitespace().collect()).collect();
        let tags = self.tags(&names);
        let read = |words: &Vec<&str>| match words[..] {
            // The joints of a face may all be named after the head, which is still one.
            [word] if self.get(word) == Some(Word::Part(Part::Head)) => {
                self.read([word].into_iter())
            }
            _ => self.read(words.iter().copied().filter(|word| tags.binary_search(word).is_err())),
        };
        names.iter().map(read).collect()
    }

    /// The words that go with many named parts, and with several kinds of them, as the name of an
    /// armature or a character does. Such a word says nothing of any one joint. They are sorted.
    fn tags<'a>(&self, names: &[Vec<&'a str>]) -> Vec<&'a str> {
        /// No name that a person wrote has more words.
        const WORDS: usize = 16;
        // Each word of each name, and the parts that the name also speaks of, as bits.
        let mut uses: Vec<(&str, u32)> = Vec::new();
        let mut named = 0;
        for words in names {
            let mut words: Vec<&str> = words.iter().copied().take(WORDS).collect();
            words.sort_unstable();
            words.dedup();
            let bit = |word: &str| match self.get(word) {
                Some(Word::Part(part)) => 1 << part as u32,
                _ => 0,
            };
            named += usize::from(words.iter().any(|word| bit(word) != 0));
            for &word in words.iter().filter(|word| !matches!(self.get(word), Some(Word::Side(_))))
            {
                let others = words.iter().filter(|other| **other != word);
                uses.push((word, others.fold(0, |parts, other| parts | bit(other))));
            }
        }
        let all = names.iter().filter(|words| !words.is_empty()).count();
        let is_tag = |uses: &&[(&str, u32)]| {
            let (names, parts) = (uses.len(), uses.iter().fold(0, |all, (_, parts)| all | parts));
            let is_common = 3 * names > named && names > 4;
            match self.get(uses[0].0) {
                // Any rig may be half controls, but not all.
                Some(Word::Helper) => is_common && 10 * names > 9 * all,
                // No body is all root, whatever else its joints are called.
                Some(Word::Part(Part::Hips)) => is_common,
                _ => is_common && parts.count_ones() >= 3,
            }
        };
        uses.sort_unstable();
        uses.chunk_by(|a, b| a.0 == b.0).filter(is_tag).map(|uses| uses[0].0).collect()
    }

    /// The last part that a name mentions is the one that it means: `Head_Jaw` is a jaw.
    fn read<'a>(&self, words: impl Iterator<Item = &'a str>) -> Label {
        let mut label = Label::default();
        for word in words.flat_map(|word| self.unglue(word)) {
            match self.get(word) {
                Some(Word::Side(side)) => {
                    label.side = side;
                    continue;
                }
                // `leg_back` is a hind leg, not a back.
                Some(Word::Part(_)) if word == "back" && label.part == Part::Limb => {}
                Some(Word::Part(part)) => (label.part, label.is_loose) = (part, false),
                Some(Word::Helper) => label.is_helper = true,
                Some(Word::Filler) => {}
                None if word.len() <= 1 => {}
                None if label.part == Part::Blank => label.part = Part::Unknown,
                None => label.is_loose = true,
            }
            label.stem.push_str(word);
        }
        label
    }

    /// Splits `leftarm`, `leye`, `headtracker` or `robothead` in two; other words stay whole.
    fn unglue<'a>(&self, word: &'a str) -> [&'a str; 2] {
        const LONGEST: usize = 32;
        if word.len() > LONGEST || self.get(word).is_some() {
            return [word, ""];
        }
        let cuts = || (1..word.len()).filter_map(|at| word.split_at_checked(at));
        let stands_alone = |word| matches!(word, "head" | "neck" | "left" | "right");
        let both_known = cuts().find(|(a, b)| self.get(a).is_some() && self.get(b).is_some());
        both_known
            .or_else(|| cuts().find(|(a, b)| stands_alone(a) || stands_alone(b)))
            .map_or([word, ""], Into::into)
    }
}

/// `rig:LHipJoint_02` as `l hip joint`.
fn spaced(name: &str) -> String {
    let mut name = String::from(name.rsplit([':', '|']).next().unwrap_or(name));
    if !name.is_ascii() {
        for (term, gloss) in GLOSSES {
            name = name.replace(term, &[" ", gloss, " "].concat());
        }
    }
    let mut spaced = String::with_capacity(name.len() + 4);
    let (mut letters, mut previous) = (name.chars().peekable(), ' ');
    while let Some(letter) = letters.next() {
        let starts_word =
            previous.is_lowercase() || letters.peek().is_some_and(|c| c.is_lowercase());
        if !letter.is_alphabetic() || letter.is_uppercase() && starts_word {
            spaced.push(' ');
        }
        if letter.is_alphabetic() {
            spaced.push(lower_case(letter));
        }
        previous = letter;
    }
    spaced
}

/// It covers the letters of the vocabulary. Unicode's whole table is 5 KB of a browser's download.
fn lower_case(letter: char) -> char {
    match letter {
        'A'..='Z' | 'À'..='Þ' | 'А'..='Я' => {
            char::from_u32(letter as u32 + 0x20).unwrap_or(letter)
        }
        'Ł' => 'ł',
        _ => letter,
    }
}

#[test]
fn every_known_word_is_read_in_capitals() {
    for (word, _) in Vocabulary::new().0 {
        assert_eq!(spaced(&word.to_uppercase()).trim(), word);
    }
}
