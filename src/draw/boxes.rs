//! Boxes on a mask or image.
