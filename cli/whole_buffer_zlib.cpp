// OpenEXR before 3.2 packs and unpacks each block with these two functions of zlib, which is most of the time
// that an EXR takes. Later releases call libdeflate, which is over twice as fast on the same format. Defined
// in the program, these take the place of zlib's own; the library leaves its users' zlib alone.
#include <libdeflate.h>
#include <zlib.h>

#include <memory>

extern "C" int uncompress(Bytef* dest, uLongf* destLen, const Bytef* source, uLong sourceLen) {
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) return Z_MEM_ERROR;
  const libdeflate_result result =
      libdeflate_zlib_decompress(decompressor.get(), source, sourceLen, dest, *destLen, destLen);
  if (result == LIBDEFLATE_INSUFFICIENT_SPACE) return Z_BUF_ERROR;
  return result == LIBDEFLATE_SUCCESS ? Z_OK : Z_DATA_ERROR;
}

extern "C" int compress2(Bytef* dest, uLongf* destLen, const Bytef* source, uLong sourceLen, int level) {
  constexpr int kDefaultLevel = 6;
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(level == Z_DEFAULT_COMPRESSION ? kDefaultLevel : level),
      libdeflate_free_compressor);
  if (!compressor) return Z_MEM_ERROR;
  *destLen = libdeflate_zlib_compress(compressor.get(), source, sourceLen, dest, *destLen);
  return *destLen > 0 ? Z_OK : Z_BUF_ERROR;
}
