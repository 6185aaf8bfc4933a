# Tab completion for bash and zsh, with camelia on the PATH. Source this file, or keep its output for a faster shell start.
source <(camelia completion)
