from bamf.cli import app

app(prog_name="bamf")
