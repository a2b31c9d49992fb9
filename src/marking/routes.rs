//! What the server answers at each path.

use super::access::Access;
use super::session::{Session, Shared};
use super::views::{Setup, Standing, Work};
use crate::classroom::Change;
use crate::model::{CopyName, Result, catch_panic};
use crate::report::{documents, html};
use axum::extract::{Path, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Json, Router};
use std::sync::Arc;

const HEADERS_OF_EVERY_ANSWER: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "SAMEORIGIN"),
    ("cross-origin-resource-policy", "same-origin"),
];

#[derive(Clone)]
struct App {
    session: Shared,
    access: Arc<Access>,
    hides_names: bool,
}

/// The edition of the class that the page shows, and the place of one submission in it.
type Place = Path<(String, usize)>;

pub fn router(session: Shared, access: Arc<Access>, hides_names: bool) -> Router {
    let page_path = format!("/{}/", access.page_token);
    let to_page = Redirect::to(&page_path);
    Router::new()
        .route(&page_path, get(page))
        .route(&format!("{page_path}{{edition}}/{{at}}/work"), get(work))
        .route(&format!("{page_path}{{edition}}/{{at}}/marks"), get(marks).post(change))
        .route(&format!("/{}/{{copy}}", access.documents_token), get(document))
        .route(&format!("/{}", access.page_token), get(to_page.clone()))
        .route(&format!("/{}/", access.launch_token), get(to_page))
        .fallback(StatusCode::NOT_FOUND)
        .layer(middleware::from_fn_with_state(access.clone(), admit))
        .with_state(App { session, access, hides_names })
}

async fn admit(State(access): State<Arc<Access>>, request: Request, next: Next) -> Response {
    let mut response = match access.objection(request.method(), request.uri().path(), request.headers()) {
        Some(objection) => (StatusCode::FORBIDDEN, format!("Refused: {objection}.\n")).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS_OF_EVERY_ANSWER {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn page(State(app): State<App>) -> Response {
    app.answer(|session| {
        let documents_at = format!("/{}/", app.access.documents_token);
        let page =
            html::for_marking(&session.grades, &Setup::new(session, app.hides_names), &documents_at, &session.out)?;
        Ok(Html(page).into_response())
    })
}

async fn work(State(app): State<App>, place: Place) -> Response {
    app.answer_about(place, |session, at| Json(Work::new(session, at)).into_response())
}

async fn marks(State(app): State<App>, place: Place) -> Response {
    app.answer_about(place, |session, at| Json(Standing::new(session, at, None)).into_response())
}

async fn change(State(app): State<App>, place: Place, Json(change): Json<Change>) -> Response {
    app.answer_about(place, |session, at| {
        let refusal = session.save(at, &change).err();
        Json(Standing::new(session, at, refusal)).into_response()
    })
}

async fn document(State(app): State<App>, Path(name): Path<String>) -> Response {
    app.answer(|session| {
        let copy = CopyName::try_from(name).ok().filter(|copy| documents::copies(&session.grades.table).contains(copy));
        let found = copy.and_then(|copy| Some((documents::read(&copy, &session.out)?, copy)));
        let Some((content, copy)) = found else { return Ok(StatusCode::NOT_FOUND.into_response()) };
        let (content_type, policy) = match copy.extension() {
            // Browsers show no PDF in a sandbox. Their viewers give it no access to the page.
            "pdf" => ("application/pdf".to_owned(), "script-src 'none'"),
            "txt" => ("text/plain; charset=utf-8".to_owned(), "sandbox"),
            "jpg" => ("image/jpeg".to_owned(), "sandbox"),
            picture if copy.is_picture() => (format!("image/{picture}"), "sandbox"),
            _ => ("application/octet-stream".to_owned(), "sandbox allow-downloads"),
        };
        let headers = [(header::CONTENT_TYPE, content_type.as_str()), (header::CONTENT_SECURITY_POLICY, policy)];
        Ok((headers, content).into_response())
    })
}

impl App {
    /// Answers from the files as they are now. Requests are answered one at a time, so no two changes cross.
    fn answer(&self, respond: impl FnOnce(&mut Session) -> Result<Response>) -> Response {
        let mut session = self.session.lock();
        let answered = catch_panic(|| {
            session.refresh();
            respond(&mut session)
        });
        answered.unwrap_or_else(|fault| (StatusCode::INTERNAL_SERVER_ERROR, fault.to_string()).into_response())
    }

    /// A page of another edition would put a mark on someone else, or on work that it has not shown.
    fn answer_about(
        &self,
        Path((edition, at)): Place,
        respond: impl FnOnce(&mut Session, usize) -> Response,
    ) -> Response {
        self.answer(|session| {
            if edition != session.edition || at >= session.grades.table.submissions.len() {
                let why = "The class has changed since this page was loaded. Load it again.";
                return Ok((StatusCode::GONE, why).into_response());
            }
            Ok(respond(session, at))
        })
    }
}
