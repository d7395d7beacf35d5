"""One function for each product. The command line, the web app and books all call these."""
