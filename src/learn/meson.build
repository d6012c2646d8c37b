learn_sources = files(
  'chf-adam.c',
  'chf-backprop.c',
  'chf-checkpoint.c',
  'chf-kernels-avx2.c',
  'chf-kernels-avx512.c',
  'chf-kernels-portable.c',
  'chf-kernels.c',
  'chf-policy.c',
  'chf-ppo.c',
  'chf-rollout.c',
  'chf-schedule.c',
  'chf-training.c',
)
