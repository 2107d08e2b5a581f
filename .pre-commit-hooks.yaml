- id: threadcount-check
  name: Check the semantic model
  description: Give the model's folder in `args`.
  entry: threadcount check
  language: python
  files: \.ya?ml$
  pass_filenames: false
