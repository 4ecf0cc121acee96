"""Try every 0.xyz and 4.xy code, and verify what each saves. Usage: census.py [SECONDS]"""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import MISERE

CODES = [f"0.{digits:03o}" for digits in range(8**3)] + [
    f"4.{digits:02o}" for digits in range(8**2)
]
SECONDS = sys.argv[1] if len(sys.argv) > 1 else "1"


def is_solved(code: str) -> bool:
    with TemporaryDirectory() as folder:
        file = Path(folder, "quotient.json")
        command = [MISERE, "quotient", code, "--timeout", SECONDS, "--json"]
        done = subprocess.run(command, capture_output=True, text=True)
        if json.loads(done.stdout)["to_heap"] is not None:
            assert done.returncode == 3, code
            assert done.stderr.startswith("misere: undecided:"), code
            return False
        assert done.returncode == 0, code
        subprocess.run([MISERE, "quotient", code, "--save", file], capture_output=True, check=True)
        subprocess.run([MISERE, "verify", file], capture_output=True, check=True)
        return True


if __name__ == "__main__":
    with ThreadPoolExecutor(2) as pool:
        solved = dict(zip(CODES, pool.map(is_solved, CODES), strict=True))
    print("undecided:", *(code for code in CODES if not solved[code]))
    for lead in ("0.", "4."):
        results = [result for code, result in solved.items() if code.startswith(lead)]
        print(f"{lead}*: {sum(results)} of {len(results)} solved and verified in {SECONDS} s each")
