"""From names to an organism's genes. This package knows no reference."""
