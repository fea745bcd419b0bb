import sys,time,subprocess
from desktop import *
from browser import Browser
g=Gnome()
url=subprocess.Popen(["queensbot","practice"],stdout=subprocess.PIPE,text=True).stdout.readline().strip()
b=Browser(url,"wayland"); b.load("size=9")
g.screenshot("0"); print(g.windows())
import os,traceback,io,contextlib
while True:
    p=OUT/"cmd.py"
    if p.exists():
        s=p.read_text(); p.unlink(); o=io.StringIO()
        with contextlib.redirect_stdout(o):
            try: exec(s)
            except Exception: print(traceback.format_exc())
        (OUT/"res").write_text(o.getvalue())
    time.sleep(.1)
