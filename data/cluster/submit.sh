#!/bin/sh
# Submits the shards to Slurm, and a job that merges them into results.chaffer once they have ended.
# Options go to sbatch, as in: sh submit.sh --partition=short --account=lab
# If any shard is left unfinished, run this again: each goes on from where it stopped.
set -eu
cd "$(dirname "$0")"

CHAFFER_CLI=$(command -v "${CHAFFER_CLI:-chaffer-cli}") || {
    echo "Put chaffer-cli on the PATH, or set CHAFFER_CLI to its full path." >&2
    exit 1
}
export CHAFFER_CLI

mkdir -p shards logs
shards=$(sbatch --parsable "$@" shard.sbatch)
shards=${shards%%;*}
merge=$(sbatch --parsable --dependency="afterany:$shards" "$@" merge.sbatch)
echo "Job $shards runs the shards, and job ${merge%%;*} merges them. Their output is in logs/."
