#!/bin/sh
#SBATCH --job-name=chaffer-merge
#SBATCH --mem=1024M
#SBATCH --time=1:00:00
#SBATCH --output=logs/merge.log
#SBATCH --open-mode=append

exec "${CHAFFER_CLI:-chaffer-cli}" merge results.chaffer shards/*.chaffer
