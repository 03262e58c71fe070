"""A quick seeded run against a real server. SCHEMATHESIS_EXAMPLES=50 makes it try every route."""

import os
import subprocess
import sys

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_headers_conformance"
SOME = (
    "^(ships_(list|create|partial_update)|forces_(create|pack)|(tables|games|suggestions)_create|batch|changes"
    "|calc_matchup)$"
)


def test_no_request_gets_a_5xx_or_an_answer_that_breaks_the_schema(with_fleet, tmp_path):
    installation, examples = with_fleet(), os.environ.get("SCHEMATHESIS_EXAMPLES")
    token = installation.run("token", "ann").strip()
    with installation.serving() as server:
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.root}schema/", "--seed=1988"]
        command += [
            f"--header=Authorization: Bearer {token}",
            f"--checks={CHECKS},response_schema_conformance",
        ]
        command += ["--phases=examples,fuzzing", "--generation-database=none", "--suppress-health-check=all"]
        command += [
            f"--max-examples={examples or 5}",
            *([] if examples else [f"--include-operation-id-regex={SOME}"]),
        ]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, "\n".join(
        line[:300] for line in (done.stdout + done.stderr + server.log).splitlines()
    )
    assert " passed" in done.stdout
