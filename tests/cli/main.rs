mod number_path;
