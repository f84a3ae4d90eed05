/// A build makes millions of small lists, and this serves them sooner than the system's does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    bookc::run_command_line()
}
