foreach name : ['delimited', 'design', 'network', 'reply', 'response', 'settings', 'stored']
  source = ['fuzz-@0@.c'.format(name)]
  if name == 'settings'
    source += '../../src/cli/chf-typed-move.c'
  endif
  if get_option('fuzzers')
    executable('fuzz-' + name, source, dependencies: engine, link_args: '-fsanitize=fuzzer')
  else
    # Compiled all the same, for the warnings and clang-tidy.
    static_library('fuzz-' + name, source, dependencies: engine)
  endif
endforeach
