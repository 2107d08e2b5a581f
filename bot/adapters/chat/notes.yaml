# What an adapter tells the reader when a platform would not take part of a reply.
cut:
  en: Shortened to fit this message.
  zh: 内容过长，已截短显示。
table_cut:
  en: Only the first {rows} rows and {columns} columns fit here.
  zh: 此处仅显示前 {rows} 行、前 {columns} 列。
image:
  en: The chart could not be shown here.
  zh: 图表未能显示。
file:
  en: The file could not be attached. Uploads may be switched off here, or the file may be too large.
  zh: 文件未能上传，可能是此处禁止上传或文件过大。
table:
  en: The table could not be shown here, so its rows are given as text.
  zh: 表格未能显示，已改用文字列出。
details:
  en: The platform refused the details of this answer, so only its conclusion is shown.
  zh: 平台拒绝了回答的详细内容，此处仅显示结论。
masked:
  en: Your organisation's content check refused this answer, so emails and phone numbers are hidden.
  zh: 回答未通过企业的内容审核，已隐藏邮箱和电话号码。
audit_details:
  en: Your organisation's content check refused the details, so only the conclusion is shown.
  zh: 详细内容未通过企业的内容审核，此处仅显示结论。
audit:
  en: Your organisation's content check refused this answer. Ask for totals instead, or ask an administrator.
  zh: 回答未通过企业的内容审核。请改问汇总数据，或联系管理员。
