mod cases;
mod child;
mod clip_art;
mod sweep;
mod table;
