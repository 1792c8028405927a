use std::time::Duration;

use crate::support::*;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

#[tokio::test]
async fn lasts_a_day_and_can_be_renewed_after_it() {
    let mut world = World::new();
    let page = world.page("shop").await;
    world.restart();
    world.advance(DAY - Duration::from_millis(1));
    world.send(&page, &numbered_edit(1)).await;
    world.advance(Duration::from_millis(1));
    assert!(world.post(&page, &numbered_edit(2)).await.unwrap_err().to_string().contains("has expired"));

    let renewed = world.broker().projects().refresh(&credentials(&page), b"{}").await.unwrap();
    assert_eq!(renewed.session_id, page.session_id);
    world.send(&renewed, &numbered_edit(2)).await;
}

#[tokio::test]
async fn another_stores_token_is_refused() {
    let foreign = World::new().page("shop").await;
    let error = World::new().post(&foreign, &numbered_edit(1)).await.unwrap_err();
    assert!(error.to_string().contains("not one that this Redline issued"), "{error}");
}
