//! Joins the grades of several assignments by person.
