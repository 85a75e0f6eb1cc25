fn main() -> std::process::ExitCode {
    slidegrade::run(std::env::args_os())
}
