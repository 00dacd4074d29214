# Answers spend their time in the tensor kernels, and the compiler spends its time in the server's
# JSON and template code. Optimising only the former shortens the build and not the answers' speed.
function(optimize_hot_targets)
    target_compile_options(ggml-base PRIVATE -O3)
    target_compile_options(ggml-cpu PRIVATE -O3)
    target_compile_options(llama PRIVATE -O1)
endfunction()
cmake_language(DEFER CALL optimize_hot_targets)
