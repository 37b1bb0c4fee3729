"""Type a goal at the REPL in a terminal, completing its name with Tab, and print the answer."""

import os

import pexpect

settings = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
repl = pexpect.spawn("hornbook", ["family", "relatives"], env=settings, encoding="utf-8")
repl.expect(r"\?-")
repl.send("once(grandfat\t")
repl.expect("her")
repl.send("(Who, michael)).\r")
repl.expect(r" = (\w+)\r")
print(f"At the prompt, Who = {repl.match[1]}")
repl.expect(r"\?-")
repl.sendeof()
repl.expect(pexpect.EOF)
repl.close()
if repl.exitstatus != 0:
    raise SystemExit(f"the REPL failed: {repl.before}")
