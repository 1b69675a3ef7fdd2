from pbem.cli.app import app

app(prog_name="pbem")
