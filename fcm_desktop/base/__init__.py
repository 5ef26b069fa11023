"""What every layer shares: errors, notices, options, progress, threads, files and wording."""
