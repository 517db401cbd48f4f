fn main() -> std::process::ExitCode {
    tabiya::run()
}
