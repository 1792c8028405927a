//! Commands that go to the broker.

use std::path::PathBuf;

use anyhow::anyhow;
use redline_broker::model::{
    APPLY_PROMPT, Activity, Background, Correction, Outcome, Outline, Overview, Period, PictureData,
    PictureId, Row, StatusFilter,
};
use redline_broker::{Action, AnnotationId, Origin, ProjectId, fit_details};
use serde::Deserialize;
use serde_json::Value;
use tauri::{AppHandle, State};

use super::Answer;
use crate::clipboard;
use crate::host::Host;
use crate::preferences::Preferences;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Verb {
    Resolve,
    Dismiss,
    Reopen,
}

#[tauri::command]
pub async fn overview(host: State<'_, Host>) -> Answer<Overview> {
    Ok(host.broker()?.review().overview().await?)
}

#[tauri::command]
pub async fn outline(host: State<'_, Host>, filter: StatusFilter, search: String) -> Answer<Outline> {
    Ok(host.broker()?.review().outline(filter, &search).await?)
}

#[tauri::command]
pub async fn rows(host: State<'_, Host>, ids: Vec<AnnotationId>) -> Answer<Vec<Row>> {
    Ok(host.broker()?.review().rows(ids).await?)
}

/// Cut as for an agent, so that a huge body cannot stall the page.
#[tauri::command]
pub async fn details(host: State<'_, Host>, id: String) -> Answer<Value> {
    let broker = host.broker()?;
    Ok(fit_details(broker.review().details(&broker.user(), id).await?))
}

#[tauri::command]
pub async fn background(host: State<'_, Host>, id: String) -> Answer<Background> {
    Ok(host.broker()?.review().background(id).await?)
}

#[tauri::command]
pub async fn picture(host: State<'_, Host>, id: PictureId) -> Answer<Option<PictureData>> {
    Ok(host.broker()?.review().picture(id).await?)
}

#[tauri::command]
pub async fn activity(host: State<'_, Host>, period: Period) -> Answer<Activity> {
    Ok(host.broker()?.calls().activity(period).await?)
}

/// Returns the ids that it changed, which are the ones to undo.
#[tauri::command]
pub async fn apply(host: State<'_, Host>, verb: Verb, ids: Vec<String>) -> Answer<Vec<String>> {
    let action = match verb {
        Verb::Resolve => Action::Resolve { message: None },
        Verb::Dismiss => Action::Dismiss { reason: None },
        Verb::Reopen => Action::Reopen,
    };
    let broker = host.broker()?;
    changed_by(broker.queue().apply(&broker.user(), ids, action).await?)
}

/// Returns the id of what now waits for an agent.
#[tauri::command]
pub async fn correct(host: State<'_, Host>, id: String, correction: Correction) -> Answer<AnnotationId> {
    let broker = host.broker()?;
    Ok(broker.queue().correct(&broker.user(), id, correction).await?.id)
}

/// Returns the ids that it changed.
#[tauri::command]
pub async fn set_seen(host: State<'_, Host>, ids: Vec<String>, is_seen: bool) -> Answer<Vec<String>> {
    Ok(host.broker()?.queue().set_seen(ids, is_seen).await?)
}

pub(super) fn changed_by(Outcome { results, .. }: Outcome) -> Answer<Vec<String>> {
    match results.as_slice() {
        [only] if let Some(error) = &only.error => Err(anyhow!("{error}").into()),
        _ => Ok(results.into_iter().filter(|result| result.changed).map(|result| result.id).collect()),
    }
}

#[tauri::command]
pub async fn undo_closing(host: State<'_, Host>, ids: Vec<AnnotationId>) -> Answer {
    Ok(host.broker()?.queue().undo_closing(ids).await?)
}

#[tauri::command]
pub async fn copy_markdown(app: AppHandle, host: State<'_, Host>, ids: Vec<AnnotationId>) -> Answer {
    Ok(clipboard::copy(&app, host.broker()?.review().markdown(ids).await?)?)
}

#[tauri::command]
pub async fn open_in_editor(app: AppHandle, host: State<'_, Host>, id: String) -> Answer {
    let (file, source) = host.broker()?.review().source_file(id).await?;
    Ok(Preferences::read(&app)?.editor.open(&file, source.line_number, source.column_number).await?)
}

#[tauri::command]
pub async fn set_allowed(host: State<'_, Host>, origin: String, allowed: bool) -> Answer {
    host.broker()?.origins().set_allowed(&Origin::from_address(&origin)?, allowed).await?;
    Ok(())
}

#[tauri::command]
pub async fn forget_refusal(host: State<'_, Host>, origin: String) -> Answer {
    host.broker()?.origins().forget_refusal(&origin);
    Ok(())
}

/// Returns the project's name. A typed path starts at the user's home folder, with or without a `~`.
#[tauri::command]
pub async fn link(host: State<'_, Host>, origin: String, folder: PathBuf) -> Answer<String> {
    let folder = std::env::home_dir().unwrap_or_default().join(folder.strip_prefix("~").unwrap_or(&folder));
    Ok(host.broker()?.projects().link(Origin::from_address(&origin)?, &folder, false).await?.project.name)
}

#[tauri::command]
pub async fn set_paused(host: State<'_, Host>, project: String, paused: bool) -> Answer {
    Ok(host.set_paused(project, paused).await?)
}

#[tauri::command]
pub async fn pick_listener(host: State<'_, Host>, project: ProjectId, id: Option<String>) -> Answer {
    Ok(host.broker()?.queue().pick_listener(project, id).await?)
}

#[tauri::command]
pub async fn copy_prompt(app: AppHandle) -> Answer {
    Ok(clipboard::copy(&app, APPLY_PROMPT.to_owned())?)
}
