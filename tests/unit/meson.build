unit_tests = [
  'charts',
]

foreach name : unit_tests
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: engine),
    protocol: 'tap',
    timeout: 120,
  )
endforeach
