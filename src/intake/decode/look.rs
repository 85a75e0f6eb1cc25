//! The formatting that changes what a text says, and the named styles that carry it.

use std::collections::HashMap;

/// How many parents of a style are followed. Styles may form a circle.
const MOST_PARENTS: usize = 32;

/// Where text stands on its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Level,
    Raised,
    Lowered,
}

impl Script {
    /// The script of text that is moved up by `points`. A smaller shift only evens out a line.
    pub fn shifted(points: f64) -> Script {
        match points {
            2.0.. => Script::Raised,
            ..=-2.0 => Script::Lowered,
            _ => Script::Level,
        }
    }

    /// The same for a shift in percent of the font's height. LibreOffice lowers text by as little as 8%.
    pub fn shifted_by_percent(percent: f64) -> Script {
        Script::shifted(percent / 4.0)
    }

    /// `text` with its digits in this script, so that `36` and a raised `0` give `36⁰` and not `360`.
    /// The index of a name such as `h1` stays plain, unless the letter is a move's: `R2` means two moves.
    pub fn apply(self, before: &str, text: &str) -> String {
        let mut last = before.chars().rev().take(4).skip_while(char::is_ascii_digit);
        let follows_name = last.next().is_some_and(|c| c.is_alphabetic() && !"udlrUDLR".contains(c))
            && !last.next().is_some_and(char::is_alphabetic);
        let digits = match self {
            Script::Raised => "⁰¹²³⁴⁵⁶⁷⁸⁹",
            Script::Lowered if !follows_name => "₀₁₂₃₄₅₆₇₈₉",
            _ => return text.to_owned(),
        };
        text.chars()
            .map(|c| c.to_digit(10).and_then(|n| digits.chars().nth(n as usize)).unwrap_or(c))
            .collect()
    }
}

/// How text looks. What is `None` is inherited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub struck: Option<bool>,
    pub hidden: Option<bool>,
    pub script: Option<Script>,
}

impl Look {
    /// This look, and `base` where it says nothing.
    pub fn over(self, base: Look) -> Look {
        Look {
            struck: self.struck.or(base.struck),
            hidden: self.hidden.or(base.hidden),
            script: self.script.or(base.script),
        }
    }
}

/// A named style, or the formatting of one paragraph or run.
#[derive(Clone, Debug, Default)]
pub struct Style {
    pub parent: Option<String>,
    pub look: Look,
    /// The list that numbers its paragraphs, and their level in it.
    pub list: Option<String>,
    pub level: Option<usize>,
}

#[derive(Default)]
pub struct Styles(pub HashMap<String, Style>);

impl Styles {
    /// `style`, with all that it inherits.
    pub fn resolve(&self, mut style: Style) -> Style {
        let parent = |child: &Style| self.0.get(child.parent.as_ref()?);
        for parent in std::iter::successors(parent(&style), |child| parent(child)).take(MOST_PARENTS) {
            style.look = style.look.over(parent.look);
            style.list = style.list.or_else(|| parent.list.clone());
            style.level = style.level.or(parent.level);
        }
        style
    }

    pub fn named(&self, name: &str) -> Style {
        self.resolve(Style { parent: Some(name.to_owned()), ..Style::default() })
    }
}
