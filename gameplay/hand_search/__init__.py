"""Finding recorded hands, and downloading any selection of them."""
