//! What a hosted grader must install to run students' programs.

use crate::grading::rubric::Rubric;
use std::collections::BTreeSet;

/// The commands of one language, the Ubuntu packages that have them, and a container image that does.
pub struct Toolchain {
    commands: &'static [&'static str],
    pub packages: &'static str,
    pub image: &'static str,
}

/// Java is first, since the other images are all Debian's with Python, a C compiler and make.
const TOOLCHAINS: &[Toolchain] = &[
    Toolchain {
        commands: &["java", "javac"],
        packages: "default-jdk-headless",
        image: "eclipse-temurin:21-jdk",
    },
    Toolchain { commands: &["node"], packages: "nodejs", image: "node:22" },
    Toolchain {
        commands: &["python", "python3"],
        packages: "python3 python-is-python3",
        image: "python:3.12",
    },
    Toolchain {
        commands: &["cc", "gcc", "c++", "g++", "make"],
        packages: "build-essential",
        image: "gcc:14",
    },
];

/// Returns the toolchains whose commands the rubric's programs name, within a shell's line too.
pub fn toolchains(rubric: &Rubric) -> Vec<&'static Toolchain> {
    let words = rubric.programs().flat_map(|(program, _)| program.build.iter().chain(&program.run));
    let words = BTreeSet::from_iter(words.flat_map(|word| word.split([' ', ';', '&', '/'])));
    TOOLCHAINS.iter().filter(|it| it.commands.iter().any(|command| words.contains(command))).collect()
}
