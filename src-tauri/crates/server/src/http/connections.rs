//! Accepts connections, and bounds what stalled ones can hold.

use std::collections::VecDeque;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::{AbortHandle, JoinSet};

use super::socket_owner::Ends;
use crate::file_handles;
use crate::listen::accepted;

/// It also limits a request's headers.
const BUFFER_BYTES: usize = 64 * 1024;
const HEADER_TIMEOUT: Duration = Duration::from_secs(30);

pub(super) async fn serve(listener: TcpListener, router: Router) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT).max_buf_size(BUFFER_BYTES);
    let (mut connections, mut by_age) = (JoinSet::new(), VecDeque::<AbortHandle>::new());
    let most = file_handles::http_connections();
    loop {
        tokio::select! {
            (stream, client) = accepted(|| listener.accept()) => {
                let Ok(server) = stream.local_addr() else { continue };
                let _ = stream.set_nodelay(true);
                by_age.retain(|connection| !connection.is_finished());
                // One more closes the oldest, so that a crowd of stalled ones shuts nobody out.
                if by_age.len() == most {
                    by_age.pop_front().inspect(AbortHandle::abort);
                    // Its file is free only once its task has ended.
                    connections.join_next().await;
                }
                let routes = TowerToHyperService::new(router.clone());
                let service = service_fn(move |mut request| {
                    request.extensions_mut().insert(Ends { client, server });
                    routes.call(request)
                });
                let connection = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
                by_age.push_back(connections.spawn(connection));
            }
            Some(_) = connections.join_next() => {}
        }
    }
}
