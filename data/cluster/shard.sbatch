#!/bin/sh
#SBATCH --job-name=chaffer
#SBATCH --array=1-@SHARDS@@AT_ONCE@
#SBATCH --cpus-per-task=@CORES@
#SBATCH --mem=@MEBIBYTES@M
#SBATCH --time=@HOURS@:00:00
#SBATCH --signal=B:TERM@90
#SBATCH --requeue
#SBATCH --output=logs/shard-%a.log
#SBATCH --open-mode=append

# A model's key is in no file here. If it is not in its provider's usual variable, add
# --key-env MODEL=VARIABLE below. To use a server of the task's own, start it first.
exec "${CHAFFER_CLI:-chaffer-cli}" run "shards/$SLURM_ARRAY_TASK_ID.chaffer" design.json \
    --shard "$SLURM_ARRAY_TASK_ID/@SHARDS@" --jobs "${SLURM_CPUS_PER_TASK:-1}"
