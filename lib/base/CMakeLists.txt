bsudoku_module()
