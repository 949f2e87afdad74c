"""Print graph/server/jars.tsv for a version of Neo4j. Needs Maven.

python scripts/list_neo4j_jars.py 5.26.30 > graph/server/jars.tsv
"""

import hashlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>crossfoot</groupId><artifactId>server</artifactId><version>0</version>
  <dependencies><dependency>
    <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version>
  </dependency></dependencies>
</project>"""
DEPENDENCY = re.compile(
    r"(?P<group>[\w.-]+):(?P<artifact>[\w.-]+):jar:(?:(?P<classifier>[\w-]+):)?"
    r"(?P<version>[\w.-]+):(?:compile|runtime):(?P<file>.+?\.jar)"
)


def resolve(version: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(version=version))
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename=true"]
        command = ["mvn", "-q", "-B", "dependency:list", *options, "-DoutputFile=list.txt"]
        subprocess.run(command, cwd=folder, check=True, stdout=sys.stderr)
        return Path(folder, "list.txt").read_text()


def main(version: str) -> None:
    print("group", "artifact", "version", "classifier", "size", "sha256", sep="\t")
    for jar in sorted(DEPENDENCY.finditer(resolve(version)), key=lambda match: match[0]):
        content = Path(jar["file"]).read_bytes()
        coordinates = jar["group"], jar["artifact"], jar["version"], jar["classifier"] or ""
        print(*coordinates, len(content), hashlib.sha256(content).hexdigest(), sep="\t")


if __name__ == "__main__":
    main(sys.argv[1])
