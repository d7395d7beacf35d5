# A brand file. Change it to yours, and give it to any product with --brand.
name: Example Puzzle Works
logo: example-logo.svg  # SVG or PNG, beside this file
colours: {main: "#17494d", accent: "#f2a541"}
design: pattern  # of covers: classic, modern, pattern or playful
address: |
  1 Example Street
  Exampleton
website: example.com
notices:
  - "Warning: not suitable for children under three years. Small parts."
credits: ["{sources}"]  # your own lines, or none
