# Questions about the model. frames.py says how a frame is written.
frames:
  help:
    - "(what|which) (metrics|figures|kpis|measures|data) (are there|are available|is available|do you have|do we have|can i see|can i ask about)"
    - "(list|) (all|) (the|your|) (available|) (metrics|kpis)"
  freshness:
    - "how (fresh|recent|current|old|up to date) (is|are) (the|this|our|your) (data|numbers|figures)"
    - "(is|are) (the|this|our|your) (data|numbers|figures) (fresh|current|up to date)"
    - "when (was|were) (the|this|our|your) (data|numbers|figures) (last|) (updated|refreshed|loaded)"
    - "data freshness"
  lineage:
    - "what (is|are|s) _ (built|made|made up|derived|calculated|computed|composed) (from|of|on)"
    - "what (does|do) _ (depend on|rely on|consist of|come from)"
    - "where does _ come from"
    - "where do (the|these|those) _ (figures|numbers) come from"
    - "(what|which) (tables|table|columns|fields|metrics|inputs|) (feed|feeds|feed into|feeds into|go into|goes into|make up|makes up|are behind) _"
    - "(what|which) (tables|table|columns|fields|metrics) (does|do) _ (use|read|come from|depend on)"
    - "(what is|what s|) (the|) lineage (of|for) _"
    - "_ lineage"
  impact:
    - "(what|which) (metrics|else|) (depends on|depend on|relies on|rely on|uses|use|is built on|are built on|is built from|are built from) _"
    - "(what|which) (metrics|else|) (would|will|) (be affected|is affected|are affected|break|breaks|change|changes) if (we|i|you|someone) (change|changed|remove|removed|drop|dropped|rename|renamed|redefine|redefined) _"
    - "what (would|will|does) (a change to|changing|removing|dropping|renaming) _ (affect|break|impact)"
    - "if (we|i) (change|changed|remove|removed|drop|dropped|redefine) _ what (would|will|) (be affected|is affected|break|breaks|changes)"
    - "(what is|what s|) (the|) impact of (changing|removing|dropping|a change to) _"
  joins:
    - "how (is|are|do|does) _ (and|to|with) _ (related|linked|connected|joined|relate|link|connect|join)"
    - "how (is|are|do|does) _ (related|linked|connected|joined|relate|link|connect|join) (to|with) _"
    - "(how do i|how do we|how to) join _ (and|to|with) _"
    - "(what is|what s|) (the|) (relationship|relation|link|join|join path) between _ and _"
    - "(what|which) (tables|table|) (joins|join|links|link|connects|connect|relates|relate|is joined|are joined) (to|with) _"
    - "(what|which) (tables|table) (is|are) (related|linked|connected) to _"
    - "(what|which) (tables|) (does|do) _ (join|link|connect|relate) (to|with)"
  definition:
    - "what (does|do) _ (mean|stand for|measure|refer to)"
    - "what (do you|do we|is) (mean|meant) by _"
    - "how (is|are|s) _ (defined|calculated|computed|measured|worked out|counted|derived)"
    - "how (do we|do you|do i|to) (define|calculate|compute|measure|work out) _"
    - "(what is|what s|whats|) (the|our|) (definition|meaning|formula|calculation) (of|for|behind) _"
    - "define _"
    - "what counts as _"
  loose: # a definition only if the slot is a term
    - "(explain|describe) _"
    - "(what is|what s|whats) the difference between _ and _"
    - "_ (definition|formula|meaning)"
    - "what (is|s) (a|an) _"
    - "(who owns|who is the owner of|who is responsible for) _"
    - "(what|which) values (does|can) _ (have|take)"
    - "(what are|) (the|) (possible|allowed|valid) values (of|for) _"
  bare: # a definition only if the slot is a term with no word beside it
    - "(what is|what s|whats) _"

# Words that may stand beside a note's name.
small: [what, whats, s, is, are, was, the, our, your, a, an, of, on, for, about, how, do, does, we, i, you, me, can, could, tell, show, explain,
  remind, please, pls, hi, hey, hello, thanks, where, find, again, say, work, works, current, quick, question]
