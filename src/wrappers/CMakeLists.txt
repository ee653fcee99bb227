unshade_sources(arrays.c bare_dxil.c bgfx.c bgfx_payload.c msf.c numbers.c pdb.c pdb_settings.c
  pdb_sources.c scan.c scan_magic.c scan_module.c smolv.c smolv_forms.c smolv_weigh.c)
