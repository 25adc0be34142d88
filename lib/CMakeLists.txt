bsudoku_add_subfolders()
