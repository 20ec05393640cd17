seedbed_embed(seedbed_kernels kernelFiles *.cl *.h)
