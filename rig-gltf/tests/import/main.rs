//! Importing models, and detecting rigs in them.

mod cameras;
mod compressed;
mod features;
mod file;
mod heads;
mod model;
mod real_models;
mod refusals;
mod uris;
mod vrm;
