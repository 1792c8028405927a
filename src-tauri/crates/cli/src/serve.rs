use std::io::{self, Write};

use anyhow::Result;
use redline_ipc::Home;
use redline_server::{Server, chosen_port, process, start_logging};
use redline_setup::address;

pub fn run(home: Home) -> Result<()> {
    let port = chosen_port(&home)?;
    let _log = start_logging(&home)?;
    let runtime = process::runtime()?;
    let served = runtime.block_on(async {
        let stop_signal = process::stop_signal()?;
        let server = Server::start(home, port).await?;
        // Serving goes on even if nobody reads this.
        let _ = writeln!(io::stdout(), "Redline is listening on {}", address(server.port()));
        tokio::select! {
            () = stop_signal => Ok(()),
            () = server.asked_to_stop() => {
                let _ = writeln!(io::stdout(), "The menu-bar app takes over from here.");
                Ok(())
            }
        }
    });
    // A thread may hang on a project's folder. Every answered write is on disk already.
    runtime.shutdown_timeout(std::time::Duration::from_secs(1));
    served
}
